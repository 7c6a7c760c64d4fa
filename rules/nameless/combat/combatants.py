"""The state of each combatant. The book has no bestiary, so the GM gives an enemy a few Ratings."""

from abc import ABC
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial

from rules.catalogue import HOMEBREW_KEY, Catalogue, Entry
from rules.fights import joining
from rules.fights.joining import MOST_COMBATANTS, new_enemy_asks
from rules.fights.life_and_conditions import ManualCount
from rules.fights.moves import Move, Number, Option, Several
from rules.fights.roster import Change
from rules.fights.scene import Scene
from rules.fights.state import Combatant
from rules.homebrew.plain_effects import Reminder
from rules.nameless.catalogues import Content
from rules.nameless.conditions import HURT
from rules.nameless.game import Nameless
from rules.nameless.profile import SWITCHES, Profile
from rules.nameless.ratings import QUALITIES, Rated
from rules.nameless.rulings import BASICS
from rules.nameless.sheet import DEAD, Sheet

RATINGS = ("nimbleness", "power", "focus", "brawl", "melee-weapons", "shoot")
EXTRAS = ("thrown-weapons", "martial-arts", "blow-things-up", "mind-control", "magic")
MOST_INJURIES = 20


class BaseFight(Scene, ABC):
    """A fight's answers about each combatant: its sheet, Ratings and injuries.

    An enemy's `stats` are its Ratings. A companion's, or a shape's, name its `figure`. A copy's
    also number the `copy`, and say if it is `equipped` like its master.
    """

    CONDITIONS = Catalogue(
        "Conditions in a fight",
        HURT,
        Entry("unaware", "Unaware", "It cannot resist an attack."),
        Entry("asleep", "Asleep", "It neither acts nor resists until it is woken."),
        *(Entry(key, key.title(), "The endowment is switched on.") for key in SWITCHES),
    )
    USES_FEET = True
    MAP_RULES = ("melee_reach", "metres_a_turn")
    WAYS_OUT = ("dead", "knocked out", "surrendered", "fled")
    ORDER_LABELS = ("Quick Draw", "Nimbleness")
    has_rolled = False

    @property
    def content(self) -> Content:
        """The skills, abilities and traits of the campaign that the fight is in."""
        assert isinstance(self.roster.game, Nameless)
        return self.roster.game.content

    def sheet(self, who: Combatant) -> Sheet:
        """Return the sheet of a character, of a companion's master, or one made up for an enemy."""
        if pk := who.character or who.master:
            sheet = self.roster.sheet(pk)
            assert isinstance(sheet, Sheet)
            return _unequipped(sheet) if who.master and not who.stats.get("equipped") else sheet
        assert isinstance(self.roster.game, Nameless)
        return self.roster.game.enemy_sheet(tuple(who.stats.items()))

    def profile(self, who: Combatant) -> Profile:
        """Return its Ratings and totals in its present shape, with its switched-on endowments."""
        sheet = self.sheet(who)
        profile = sheet.profiles.get(who.stats.get("figure", ""), sheet.me)
        on = [key for key in SWITCHES if who.has(key) and key in profile.switches]
        return replace(profile, switched_on=on) if on else profile

    def fate(self, who: Combatant) -> str:
        """Return how it left the fight, or "" while it is still in."""
        return DEAD if who.character and self.spent(who, DEAD) else who.out

    def way_out(self, who: Combatant) -> str:
        """Return how it left the fight, counting a death that is on its sheet."""
        return self.fate(who)

    def put_out(self, who: Combatant, how: str) -> None:
        """Take it out of the fight.

        A character's death goes on its sheet, for a Second Chance to undo.
        """
        who.out = how
        if who.character:
            deaths = 1 if how == DEAD else 0
            self.spend(who, DEAD, deaths - self.spent(who, DEAD))
            who.out = "" if how == DEAD else how

    def injuries(self, who: Combatant) -> int:
        """Return how many injuries are on a character's sheet.

        Anyone else has them as conditions.
        """
        return [*self.sheet(who).situation.conditions].count(HURT.key) if who.character else 0

    def add_condition(self, who: Combatant, condition: str, count: int = 1, turns: int = 0) -> None:
        """Give it a condition. A character's injury goes on its sheet, unless it is timed."""
        if (
            condition != HURT.key
            or not who.character
            or turns
            or (count < 0 and who.has(condition))
        ):
            super().add_condition(who, condition, count, turns)
        else:
            had = self.injuries(who)
            change = max(-had, min(count, MOST_INJURIES - had))
            self.roster.apply(Change("condition", who.character, condition, change))

    def manual_counts(self, who: Combatant) -> Iterator[ManualCount]:
        """Yield the count by which the GM sets a character's injuries."""
        if who.character:
            had = self.injuries(who)
            yield ManualCount(
                "Injuries", had, MOST_INJURIES, lambda n: self.add_condition(who, HURT.key, n - had)
            )

    def trait_reminders(self, who: Combatant, keys: Collection[str]) -> list[str]:
        """Return a reminder of each of these traits that it has, and of being a liquid or gas."""
        held = (each.key for each in self.profile(who).creature.holdings if each.key in keys)
        entries: list[Entry] = [self.content.picks[key] for key in dict.fromkeys(held)]
        if (
            (who.character or who.master)
            and not who.stats.get("figure")
            and (state := self.sheet(who).build.state) != "solid"
        ):
            entries.append(BASICS[state])
        return [f"{entry.name}. {entry.summary}" for entry in entries]

    def homebrew_reminders(self, who: Combatant) -> list[str]:
        """Return each reminder among the effects of its homebrew."""
        return [
            f"{holding.name}: {each}"
            for holding in self.profile(who).creature.holdings
            for each in holding.effects
            if isinstance(each, Reminder)
        ]

    def joining_moves(self) -> Iterator[Move]:
        """Yield the GM's moves that add enemies, companions and copies."""
        count, name, *ticks = new_enemy_asks()
        name.help = ""
        asks = [
            name,
            count,
            *(
                Number(
                    key,
                    self.content.ratings[key].name,
                    1 if key in QUALITIES else 0,
                    999,
                    initial=3,
                )
                for key in RATINGS
            ),
            Number("damage", "Weapon", -99, 99, help="Its Damage Modifier."),
            Number("armor", "Armor", 0, 999, help="With any Speedy, Sixth Sense and Hull."),
            Number("quick-draw", "Quick Draw", 0, 999),
            *ticks,
            *(Number(key, self.content.ratings[key].name, 0, 999, rare=True) for key in EXTRAS),
            *(Number(each.key, each.name, 0, 999, rare=True) for each in self._homebrew_attacks()),
        ]
        is_first = not any(each.hostile for each in self)
        yield Move("add-enemies", "Add enemies", self._add_enemies, asks, urgent=is_first)
        pets = [*self._companions(), *self._copies()]
        asks = [Several("companions", "Who", pets, initial=[p.key for p in pets], required=True)]
        yield Move(
            "add-companions", "Add companions or copies", partial(joining.join_all, self), asks
        )

    def _add_enemies(
        self, count: int, name: str, hidden: bool, friendly: bool, **ratings: int
    ) -> None:
        """Add enemies with the Ratings that the GM has typed."""
        stats = {key: n for key, n in ratings.items() if n or not HOMEBREW_KEY.fullmatch(key)}
        joining.add_enemies(self, stats, "Enemy", count, name, hidden, friendly)

    def _homebrew_attacks(self) -> list[Rated]:
        """Return the campaign's own skills and abilities that an enemy could attack with."""
        learnt = (*self.content.skills, *self.content.abilities)
        return [each for each in learnt if each.is_homebrew and each.defences and not each.asks]

    def _companions(self) -> Iterator[Option]:
        """Yield an option for each character's companion that is not yet in the fight."""
        here = {(each.master, each.stats.get("figure")) for each in self}
        for owner in (each for each in self if each.character):
            for key, profile in self.sheet(owner).profiles.items():
                if profile.creature.is_companion and (owner.character, key) not in here:
                    model = Combatant(
                        name=profile.creature.name, master=owner.character, stats={"figure": key}
                    )
                    yield Option(f"{owner.character}-{key}"[:80], f"{owner}’s {model}", model)

    def _copies(self) -> Iterator[Option]:
        """Yield an option for each copy from Multiply that is not yet in the fight."""
        here = {(each.master, each.stats.get("copy")) for each in self}
        for owner in (each for each in self if each.character):
            held = self.profile(owner).creature.holdings_of("multiply")
            tiers = [each.tier.key for each in held for _ in range(each.points)]
            for number, tier in enumerate(tiers[:MOST_COMBATANTS], 1):
                if (owner.character, number) not in here:
                    stats = owner.stats | {"copy": number, "equipped": tier == "belongings"}
                    model = Combatant(
                        name=f"{owner}’s copy {number}", master=owner.character, stats=stats
                    )
                    yield Option(f"copy-{owner.character}-{number}", model.name, model)


def _unequipped(sheet: Sheet) -> Sheet:
    """Return the sheet without its items and their modifiers, for a companion or a copy."""
    gear = {each.name for each in sheet.situation.items}
    kept = [each for each in sheet.situation.modifiers if each[0] not in gear]
    return Sheet(sheet.build, replace(sheet.situation, items=(), modifiers=kept), sheet.content)
