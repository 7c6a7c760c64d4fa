"""A campaign as the generators see it."""

from statistics import mean

from django.db.models import QuerySet

from campaign.characters.models import active_characters
from campaign.core.prepared import prepared
from campaign.crews.models import Campaign
from campaign.galaxy.models import World
from campaign.journal.models import Subject
from campaign.plot.models import Deck
from campaign.story.models import Contact
from rules.plot.grammar import Cast, Setting
from rules.plot.tables import Tables, standard_tables


def setting_of(campaign: Campaign) -> Setting:
    """Return what to hand to a generator. Whatever comes out is fit for players to read."""
    return Setting(cast_of(campaign), tables_of(campaign), usual_fee(campaign))


def cast_of(campaign: Campaign) -> Cast:
    """Return the people, factions and worlds that players know of."""
    names = _public_contacts(campaign)
    return Cast(
        people=[name for name, kind in names if kind == Subject.PERSON],
        factions=[name for name, kind in names if kind == Subject.FACTION],
        worlds=_revealed_worlds(campaign),
    )


def tables_of(campaign: Campaign) -> Tables:
    """Return every table, with the campaign's own lines in place of the standard ones."""
    own = {deck.key: deck.lines for deck in decks_of(campaign) if deck.lines}
    return {**standard_tables(campaign.rules.is_grim), **own}


def usual_fee(campaign: Campaign) -> int:
    """Return what a job pays a crew of this one's average level."""
    levels = [each.level for each in active_characters(campaign)]
    return campaign.rules.usual_fee * max(1, round(mean(levels or [1])))


@prepared
def decks_of(campaign: Campaign) -> QuerySet[Deck]:
    return campaign.decks.all()


@prepared
def _public_contacts(campaign: Campaign) -> QuerySet[Contact, tuple[str, str]]:
    known = campaign.contacts.kept().filter(note__secret=False)
    return known.values_list("note__title", "note__kind")


@prepared
def _revealed_worlds(campaign: Campaign) -> QuerySet[World, str]:
    return campaign.worlds.filter(is_revealed=True).values_list("name", flat=True)
