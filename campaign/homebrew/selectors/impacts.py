"""Which sheets, items and designs a change to homebrew would change."""

from collections.abc import Iterator, Sequence
from hashlib import sha256

from campaign.characters.models import Character
from campaign.characters.selectors import changed_lines
from campaign.crews.models import Campaign
from campaign.homebrew import hooks
from campaign.homebrew.hooks import Impact
from campaign.homebrew.models import keys_in
from campaign.market.models import Item
from rules.errors import Conflict, Invalid
from rules.game import Game, Situation
from rules.homebrew.games import ChangeableGame
from rules.parsing import Json


def impacts_of(campaign: Campaign, then: ChangeableGame) -> list[Impact]:
    """Return all that would change under other rules, or refuse rules that break something."""
    found = [
        *(_on_item(item, then) for item in campaign.items.all() if keys_in(item.goods)),
        *(_on_sheet(each, then) for each in campaign.characters.kept().with_sheets()),
        *(impact for source in hooks.IMPACTS for impact in source(campaign, then)),
    ]
    return [each for each in found if each.changes or each.new_faults]


def fingerprint_of(impacts: Sequence[Impact]) -> str:
    """Return a digest of some impacts, by which a GM agrees to exactly what was shown."""
    return sha256(repr(impacts).encode()).hexdigest() if impacts else ""


def sheet_lines(game: Game, build: Json, situation: Situation) -> dict[str, str]:
    """Return everything on a sheet that homebrew can change, by name."""
    sheet = game.sheet(build, situation)
    lines = {**sheet.outline, **sheet.particulars}
    if game.levels:
        lines["XP for the next level"] = f"{game.levels.span(build, situation.level)[1]:,}"
    return lines


def _on_sheet(character: Character, then: Game) -> Impact:
    now = character.campaign.rules
    build = character.build
    situation = character.situation
    try:
        after = sheet_lines(then, build, situation)
    except Invalid as why:
        raise Conflict(f"{character} could not be built any more. {why}") from None
    before = sheet_lines(now, build, situation)
    for lines, game in ((before, now), (after, then)):
        if game.levels:
            earned = game.levels.earned(build, character.xp.balance)
            lines["Level after the next payout"] = str(max(earned, character.level))
    standing = now.faults(build, situation)
    return Impact(
        character.name,
        character.get_absolute_url(),
        changed_lines(before, after),
        [each.message for each in then.faults(build, situation) if each not in standing],
    )


def _on_item(item: Item, then: Game) -> Impact:
    """Compare an item's figures. Its price is never compared, because it keeps its value."""
    changes = design_changes(item.campaign, then, item.name, item.goods)
    return Impact(item.name, item.get_absolute_url(), list(changes))


def design_changes(
    campaign: Campaign, then: Game, name: str, goods: Json
) -> Iterator[tuple[str, str, str]]:
    """Yield the figures that some goods would lose and gain, or refuse if they could not exist."""
    before = campaign.rules.quote(goods, campaign.house_rules).facts
    try:
        after = then.quote(goods, campaign.house_rules).facts
    except Invalid as why:
        raise Conflict(f"{name} could not be built any more. {why}") from None
    lost = " · ".join(each for each in before if each not in after)
    gained = " · ".join(each for each in after if each not in before)
    if lost or gained:
        yield "Figures", lost, gained
