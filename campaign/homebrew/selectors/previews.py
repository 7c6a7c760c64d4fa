"""An entry as it would look: in the rules, in the shop, and on someone's sheet."""

from contextlib import suppress
from copy import copy
from typing import NamedTuple

from campaign.characters.models import Character
from campaign.characters.selectors import changed_lines
from campaign.crews.models import Member
from campaign.homebrew.models import OwnEntry
from campaign.homebrew.selectors.impacts import sheet_lines
from campaign.homebrew.selectors.trials import entry_in, rules_with
from rules.catalogue import Entry
from rules.errors import Invalid
from rules.goods import Quote
from rules.homebrew.games import ChangeableGame


class Preview(NamedTuple):
    entry: Entry
    quote: Quote | None
    """Of the plainest thing that is made with it."""
    wearer: Character | None
    """Whose sheet it was tried on. With nobody, that was a plain new character's."""
    changes: list[tuple[str, str, str]]


def preview_of(own: OwnEntry, me: Member, wearer: Character | None = None) -> Preview:
    """Try an entry, saved or not, on a character's sheet. By default, that is the member's own."""
    campaign = me.campaign
    game = rules_with(campaign, [own], secrets=me.is_gm)
    crew = campaign.characters.active()
    wearer = wearer or crew.filter(player=me).first() or crew.first()
    goods = own.definition.sample_goods(own.key)
    tried = copy(own)
    tried.details = own.definition.as_tried().as_json()
    on_trial = game if tried.details == own.details else rules_with(campaign, [tried])
    quote = None
    changes = []
    with suppress(Invalid):  # Not every entry suits its sample goods, or every character.
        quote = game.quote(goods, campaign.house_rules) if goods else None
        changes = _changes_to_sheet(own, on_trial, wearer)
    return Preview(entry_in(game, own), quote, wearer, changes)


def _changes_to_sheet(
    own: OwnEntry, game: ChangeableGame, wearer: Character | None
) -> list[tuple[str, str, str]]:
    build = wearer.build if wearer else game.sample_build
    situation = wearer.situation if wearer else own.campaign.situation()
    with_it = own.definition.tried_on(own.key, build, situation)
    return changed_lines(sheet_lines(game, build, situation), sheet_lines(game, *with_it))
