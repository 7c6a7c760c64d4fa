"""What each character can do in port, and what the crew has chosen."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from django.db.models import Count, Q, QuerySet

from campaign.characters.models import Character, active_characters
from campaign.characters.services.health import living
from campaign.core.any_rows import has_any
from campaign.core.prepared import prepared
from campaign.crews.models import Campaign
from campaign.galaxy.models import World
from campaign.galaxy.selectors.journeys import location
from campaign.games.machinations.models import Downtime, Verdict
from campaign.games.machinations.models.downtime import Target
from campaign.games.machinations.selectors.sheets import sheet_of
from campaign.plot.models import Clock
from campaign.sessions.models import Session, State
from campaign.starships.models import Ship
from campaign.story.models import Contact, Job, JobState
from rules.machinations.character.sheet import HIT_POINTS
from rules.machinations.downtime import rolling
from rules.machinations.downtime.actions import (
    ACTIONS,
    COURT,
    HELP,
    OWN_WORDS,
    PROJECT,
    Action,
    Aim,
    Grade,
)

ASHORE = (State.SHORE_LEAVE, State.CLOSING)
DAMAGED_SHIPS = Ship.objects.filter(item__wear__has_key=HIT_POINTS)
PROJECTS = Clock.objects.running().exclude(character=None)
NEW_TARGETS = {COURT.key: "Someone new", PROJECT.key: "A new project"}
"""The actions that can be aimed at something that does not exist yet, and what that is called."""
NO_TARGETS = {
    Aim.CONTACT: "The crew knows nobody yet.",
    Aim.CREWMATE: "No crewmate is free for that.",
    Aim.JOB: "No job is on the board.",
    Aim.SHIP: "No ship here needs it.",
}


def latest_leave(campaign: Campaign) -> Session | None:
    """Return the session whose shore leave is going on, or else the last that had one."""
    return next(iter(_latest_leave(campaign)), None)


@prepared
def _latest_leave(campaign: Campaign) -> QuerySet[Session]:
    return campaign.sessions.played().filter(Q(state__in=ASHORE) | ~Q(closed_at=None))[:1]


def waiting(campaign: Campaign) -> QuerySet[Downtime]:
    """Return the results that wait for the GM."""
    return campaign.downtimes.in_full().with_proposals().filter(verdict=Verdict.WAITING)


def set_aside(character: Character) -> int:
    """Return the cost of what the character has chosen, which has to be left unspent."""
    return sum(each.cost_at(character.level) for each in _chosen_by(character))


@prepared
def _chosen_by(character: Character) -> QuerySet[Downtime]:
    return character.downtimes.filter(session__state__in=ASHORE, campaign__has_downtime=True)


@dataclass(frozen=True)
class Option:
    """One action, as it stands for one character."""

    action: Action
    level: int
    targets: Sequence[Target]
    team: Sequence[rolling.Approach]
    """The character's roll, and then each helper's. It is empty for helping."""
    cheap_team: Sequence[rolling.Approach]
    """The same, if the cost is not there."""
    left_out: int = 0
    """How many more targets there are, if a page lists only some."""

    @property
    def cost(self) -> int:
        return self.action.cost_at(self.level)

    @property
    def odds(self) -> dict[Grade, Fraction]:
        return rolling.odds_of(self.action, self.team) if self.team else {}

    @property
    def chance(self) -> Fraction | None:
        """The odds of a success or a triumph."""
        return rolling.chance_of(self.team) if self.team else None

    @property
    def cheap_chance(self) -> Fraction:
        return rolling.chance_of(self.cheap_team)

    @property
    def hope(self) -> str:
        """What a success brings, in a few words."""
        gains = self.action.gains(Grade.SUCCESS, self.level)
        return self.action.describe(gains) or ("your own plan" if self.team else "better odds")

    @property
    def prospects(self) -> list[tuple[Grade, Fraction, str]]:
        """Each grade that can come up, with its odds and what it brings."""
        brings = {Grade.FAILURE: "nothing", Grade.TROUBLE: "someone takes it badly"}
        brings |= dict(self.action.prospects(self.level))
        odds = self.odds.items()
        return [(grade, p, brings[grade]) for grade, p in odds if p and grade in brings]

    @property
    def new_target(self) -> str:
        return NEW_TARGETS.get(self.action.key, "")

    @property
    def why_not(self) -> str:
        """Why it cannot be chosen, or "" if it can."""
        aim = self.action.aim
        return NO_TARGETS[aim] if aim and not (self.targets or self.new_target) else ""


class Port:
    """One shore leave's choices, and the public things that they can be aimed at.

    Each is read once.
    """

    def __init__(self, campaign: Campaign, session: Session) -> None:
        self.campaign = campaign
        self.session = session

    @cached_property
    def crew(self) -> list[Character]:
        """The characters who are alive and in the crew."""
        return living(active_characters(self.campaign))

    @cached_property
    def choices(self) -> dict[Character, Downtime]:
        return {each.character: each for each in _choices(self.session)}

    @cached_property
    def world(self) -> World | None:
        return location(self.campaign)

    @cached_property
    def results_so_far(self) -> dict[str, Counter[str]]:
        """By grade, how often each action has had it in the campaign. Stories take turns by it."""
        found: dict[str, Counter[str]] = defaultdict(Counter)
        counts = self.campaign.downtimes.values_list("grade", "action_key").annotate(Count("pk"))
        for grade, action, count in counts.order_by():
            found[grade][action] = count
        return found

    @cached_property
    def contacts(self) -> list[Contact]:
        """The people and factions that every member knows of, by name."""
        return _public_contacts(self.campaign)

    @cached_property
    def jobs(self) -> list[Job]:
        """The open jobs that every member knows of."""
        return _public_jobs(self.campaign)

    @cached_property
    def _targets(self) -> dict[Aim, Sequence[Target]]:
        """What an action of each aim can be done to."""
        campaign = self.campaign
        has_damage, has_projects = has_any(campaign, DAMAGED_SHIPS, PROJECTS)
        ships = _ships_at(campaign, self.world) if has_damage else []
        return {
            Aim.CONTACT: self.contacts,
            Aim.JOB: self.jobs,
            Aim.SHIP: [each for each in ships if each.hull.current < each.hull.maximum],
            Aim.CLOCK: _public_projects(campaign) if has_projects else [],
        }

    def targets(self, character: Character, action: Action) -> Sequence[Target]:
        """Return what the character can aim an action at."""
        if action.aim == Aim.CREWMATE:
            others = [each for each in self.crew if each != character]
            return [each for each in others if action != HELP or self._can_be_helped(each)]
        found = self._targets[action.aim] if action.aim else []
        if action == COURT:
            return [each for each in found if isinstance(each, Contact) and not each.is_faction]
        return found

    def has_target(self, chosen: Downtime) -> bool:
        """Say whether what a choice is aimed at, if anything, is still there to aim at."""
        if chosen.is_for_new or not chosen.action.aim:
            return True
        return chosen.target in self.targets(chosen.character, chosen.action)

    def _can_be_helped(self, character: Character) -> bool:
        """Say whether the character is still to roll for themselves. They may not have chosen."""
        chosen = self.choices.get(character)
        return not (chosen and (chosen.grade or chosen.action == HELP))

    def helpers_of(self, character: Character) -> list[Character]:
        """Return who has chosen to help the character, and has not been rolled for."""
        helping = (each for each in self.choices.values() if each.action == HELP and not each.grade)
        helpers = {each.character for each in helping if each.crewmate == character}
        return [each for each in self.crew if each in helpers]

    def team(
        self, character: Character, action: Action, skill: str = "", is_cheap: bool = False
    ) -> list[rolling.Approach]:
        """Return what the character would roll for an action, and then what each helper would."""
        rollers = [character, *self.helpers_of(character)]
        return [rolling.best_approach(sheet_of(c), action, skill, is_cheap) for c in rollers]

    def option(self, character: Character, action: Action) -> Option:
        chosen = self.choices.get(character)
        skill = chosen.skill if chosen and action == OWN_WORDS else ""
        team = [] if action == HELP else self.team(character, action, skill)
        cheap_team = self.team(character, action, skill, is_cheap=True) if action.price else team
        return Option(action, character.level, self.targets(character, action), team, cheap_team)

    def options(self, character: Character) -> list[Option]:
        return [self.option(character, action) for action in ACTIONS]


@prepared
def _choices(session: Session) -> QuerySet[Downtime]:
    return session.downtimes.in_full()


@prepared
def _public_contacts(campaign: Campaign) -> QuerySet[Contact]:
    known = campaign.contacts.kept().filter(note__secret=False).by_name()
    return known.only("campaign", "note__title", "note__kind", "note__secret", "note__deleted_at")


@prepared
def _public_jobs(campaign: Campaign) -> QuerySet[Job]:
    is_open = Q(state__in=[JobState.OFFERED, JobState.TAKEN])
    return campaign.jobs.kept().filter(is_open, note__secret=False)


@prepared
def _ships_at(campaign: Campaign, world: World | None) -> QuerySet[Ship]:
    """Return the ships in service that are at this world, or wherever the crew is."""
    ships = campaign.ships.filter(item__wrecked=False, item__pawned_for=0)
    return ships.filter(Q(world=None) | Q(world=world)).select_related("item")


@prepared
def _public_projects(campaign: Campaign) -> QuerySet[Clock]:
    return campaign.clocks.kept().running().filter(is_secret=False).exclude(character=None)
