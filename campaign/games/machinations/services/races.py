"""The races that a campaign saves for itself."""

from collections.abc import Mapping

from campaign.crews.lock import locked
from campaign.crews.models import Member
from campaign.crews.news import log
from campaign.games.machinations.models import Race
from campaign.games.machinations.selectors.content import content_of
from rules.errors import Conflict, Fault, Invalid, refuse
from rules.machinations.character.legality import race_faults
from rules.machinations.content.races import RACES

MOST_RACES = 100


def save(*, name: str, traits: Mapping[str, int], by: Member) -> None:
    """Save a named set of traits for the whole campaign to use."""
    with locked(by.campaign) as campaign:
        if not (name and traits):
            raise Invalid(Fault("race", "To save a race, name it and pick its traits."))
        refuse(
            Fault("traits", said)
            for said in race_faults(traits, campaign.house_rules, content_of(campaign))
        )
        if not by.is_gm and content_of(campaign).traits.unlisted.intersection(traits):
            raise Invalid(Fault("traits", "One of those traits is not on offer in this campaign."))
        taken = [race.name.casefold() for race in (*RACES, *campaign.races.all())]
        if name.casefold() in taken:
            raise Conflict(f"There is already a race called {name}. Give yours another name.")
        if campaign.races.count() >= MOST_RACES:
            raise Conflict(f"A campaign can save at most {MOST_RACES} races.")
        campaign.races.create(name=name, traits=traits, by=by)
        log(campaign, f"A new race was saved: {name}.", by)


def forget(*, race: Race, by: Member) -> None:
    """Delete a saved race. Characters of the race keep their traits."""
    if race.by_id != by.pk:
        by.require_gm()
    with locked(by.campaign, race):
        race.delete()
