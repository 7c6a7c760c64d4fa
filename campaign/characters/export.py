"""Characters, with their revisions, conditions and portraits, in an export."""

import re
from io import BytesIO
from typing import Any

from campaign.characters import hooks
from campaign.characters.models import (
    Character,
    Condition,
    Draft,
    EarlierNotes,
    Portrait,
    Revision,
    Status,
)
from campaign.characters.services.portraits import PORTRAIT_SIZE
from campaign.core.export import checks
from campaign.core.export.checks import require
from campaign.core.export.error_locations import locating_faults
from campaign.core.export.ids import InDocument, InText
from campaign.core.export.sections import Section, add_sections
from campaign.crews.export import NOTICE_ADDRESS
from campaign.crews.models import Campaign
from campaign.ledger.export import EFFECT
from campaign.ledger.models import Owner
from campaign.pictures.faces import SEED_FROM_NAME
from rules.errors import Invalid
from rules.game import Sheet
from rules.money import XP
from rules.parsing import Json

KEPT_ROLL = InText()
"""The names in `Character.rolls` that hold an id. Each app adds those that it rolls under."""


def register() -> None:
    """Add this app's models to every export and import."""
    NOTICE_ADDRESS.add_page(r"characters/(?P<characters>\d+)/")
    EFFECT.add(r"(?:starting|outlay)-[a-z]+/(?P<characters>\d+)")
    conditions = checks.in_the_game(lambda game: game.catalogues.get("conditions", ()))
    add_sections(
        Section(
            "characters",
            Character,
            "id player name status purse xp counters revision veteran rolls spent biography notes "
            "story_version portrait_version epitaph heir left_at",
            optional="face_seed",
            older_defaults=SEED_FROM_NAME,
            circular="revision",
            embedded_ids={"rolls": InDocument({"@": KEPT_ROLL})},
            field_checks={
                "rolls": checks.kept_dice,
                "spent": checks.of_type(dict[str, checks.Count]),
            },
            after_import=_require_own_accounts,
            row_checker=checks.each_row(_check_character),
        ),
        Section(
            "revisions",
            Revision,
            "id character number level build reason by at",
            via="character__campaign",
            field_checks={"build": _check_build},
            row_checker=checks.each_row(_check_revision),
            is_checked_first=True,
            prefetch=("character__campaign",),
        ),
        Section(
            "conditions",
            Condition,
            "id character label key target amount",
            via="character__campaign",
            field_checks={
                "key": checks.unless_empty(conditions),
                "target": checks.unless_empty(checks.in_the_game(lambda game: game.targets)),
            },
        ),
        Section(
            "earlier_notes",
            EarlierNotes,
            "id character author text",
            via="character__campaign",
            is_new=True,
        ),
        Section(
            "drafts",
            Draft,
            "id member character based_on name build rolls paper submitted step",
            optional="is_advance subject",
            left_out="page",
            via="member__campaign",
            may_be_deleted=True,
            field_checks={
                "build": checks.unless_empty(_check_draft_build),
                "rolls": checks.kept_dice,
                "paper": checks.unless_empty(_check_paper_character),
            },
            row_checker=checks.each_row(_check_draft),
        ),
        Section(
            "portraits",
            Portrait,
            "character webp",
            via="character__campaign",
            field_checks={"webp": check_portrait},
        ),
    )


def _check_build(build: Json, campaign: Campaign) -> Any:
    """Refuse a build that the campaign's game cannot read."""
    return hooks.GAMES[campaign.game].check_imported_build(build, campaign)


def _check_draft_build(build: Json, campaign: Campaign) -> None:
    """Refuse a draft's build that cannot be read. It is stored as it came, gaps and all."""
    _check_build(build, campaign)


def _check_paper_character(paper: Json, campaign: Campaign) -> None:
    """Refuse a draft's paper record unless it has XP, money and a gear list."""
    brought = (paper["xp"], paper["money"], paper["gear"])
    checks.validate(tuple[checks.Count, checks.Count, str], brought)


def _check_draft(draft: Draft) -> None:
    """Refuse a draft that the game's builder could not show, or any if it keeps none."""
    check = hooks.GAMES[draft.member.campaign.game].check_imported_draft
    if not check:
        raise Invalid("This game has none.")
    require(draft.build or not (draft.character_id or draft.submitted), "It needs a build.")
    check(draft)


def check_portrait(webp: bytes, campaign: Campaign) -> None:
    """Refuse anything but a whole WebP of a portrait's size."""
    from PIL import Image  # Here, to keep an idle server small.

    try:
        with Image.open(BytesIO(webp), formats=["WEBP"]) as image:
            require(image.size == PORTRAIT_SIZE, "A portrait is 512 pixels square.")
            image.load()
    except (OSError, SyntaxError, Image.DecompressionBombError):
        raise Invalid("That is not a whole WebP picture.") from None


def _require_own_accounts(campaign: Campaign) -> None:
    """Refuse an account that two characters share, or that none holds."""
    held = [account.pk for each in campaign.characters.all() for account in each.accounts.values()]
    own = campaign.accounts.filter(owner=Owner.CHARACTER).values_list("pk", flat=True)
    with locating_faults("accounts"):
        require(sorted(held) == sorted(own), "Each character needs accounts of its own.")


def _check_revision(revision: Revision) -> None:
    check_build_at(revision.level, revision.build, revision.character.campaign)


def check_build_at(level: int, build: Json, campaign: Campaign) -> Sheet:
    """Return a build's sheet, or refuse a level or a key that the game lacks.

    A broken rule may have been let stand.
    """
    most = hooks.GAMES[campaign.game].highest_level
    require(1 <= level <= most, f"Its level must be from 1 to {most}.")
    for fault in campaign.rules.faults(build, campaign.situation(level)):
        require(not re.match("There is no(thing)? ", fault.message), fault.message)
    sheet = campaign.rules.sheet(build, campaign.situation(level))
    work_out(sheet)
    return sheet


def _check_character(character: Character) -> None:
    """Refuse a character whose revisions, accounts, heirs or sheet do not hold together."""
    campaign = character.campaign
    revisions = [*character.revisions.values_list("number", "pk")]
    is_current = revisions and revisions[0][1] == character.revision_id
    require(is_current, "Its revision must be its last.")
    numbers = [number for number, _ in revisions]
    require(numbers == [*range(len(revisions), 0, -1)], "A revision is missing.")
    require(
        character.accounts.keys() == campaign.rules.currencies.keys()
        and (character.purse.currency, character.xp.currency) == (campaign.coin_key, XP),
        "It needs an account in each of the game's currencies.",
    )
    has_left = character.status in (Status.DEAD, Status.RETIRED)
    require(character.left_at or not has_left, f"It is {character.status}, so it needs left_at.")
    heirs = [character]
    while heir := heirs[-1].heir:
        require(heir not in heirs, "Its heirs go round in a circle.")
        heirs.append(heir)
    work_out(character.sheet)


def work_out(sheet: Sheet) -> object:
    """Return all that the shared pages and the API show of a sheet. A broken one raises."""
    return sheet.as_json(), sheet.title, sheet.outline, sheet.pools, sheet.open_choices
