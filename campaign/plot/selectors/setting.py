"""A campaign as the generators see it."""

from statistics import mean

from campaign.crews.models import Campaign
from campaign.journal.models import Subject
from rules.plot.grammar import Cast, Setting
from rules.plot.tables import Tables, standard_tables


def setting_of(campaign: Campaign) -> Setting:
    """Return what to hand to a generator. Whatever comes out is fit for players to read."""
    return Setting(cast_of(campaign), tables_of(campaign), usual_fee(campaign))


def cast_of(campaign: Campaign) -> Cast:
    """Return the people, factions and worlds that players know of."""
    known = campaign.contacts.kept().filter(note__secret=False)
    names = list(known.values_list("note__title", "note__kind"))
    return Cast(
        people=[name for name, kind in names if kind == Subject.PERSON],
        factions=[name for name, kind in names if kind == Subject.FACTION],
        worlds=list(campaign.worlds.filter(is_revealed=True).values_list("name", flat=True)),
    )


def tables_of(campaign: Campaign) -> Tables:
    """Return every table, with the campaign's own lines in place of the standard ones."""
    own = {deck.key: deck.lines for deck in campaign.decks.all() if deck.lines}
    return {**standard_tables(campaign.rules.is_grim), **own}


def usual_fee(campaign: Campaign) -> int:
    """Return what a job pays a crew of this one's average level."""
    levels = campaign.characters.active().values_list("revision__level", flat=True)
    return campaign.rules.usual_fee * max(1, round(mean(levels or [1])))
