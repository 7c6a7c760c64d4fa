"""A character with its shapes, companions and vehicles, and what it has all cost."""

from collections import Counter
from collections.abc import Iterator, Mapping

from rules import game
from rules.errors import Fault
from rules.game import Situation
from rules.money import MONEY, XP, coins
from rules.nameless.build import Build
from rules.nameless.catalogues import Content
from rules.nameless.effect_phrases import DEFENCES
from rules.nameless.endowments import OBJECT, QUICK_CASH
from rules.nameless.karma import CHANCES
from rules.nameless.options import Options
from rules.nameless.profile import Profile
from rules.nameless.replaying_picks import Growth, Step
from rules.parsing import Json, folded, parse
from rules.wording import with_note

DEAD = "dead"
"""The one count that play keeps on a character: 1 from a killing blow until it is undone."""
NEEDS_THE_GM = "That needs the GM's approval."
NOT_ON_OFFER = "That is not on offer in this campaign."


class Sheet(game.Sheet):
    """A character's totals in each shape, its companions and vehicles, and its DP."""

    def __init__(self, build: Build, situation: Situation, content: Content) -> None:
        self.content = content
        self.build = build
        self.situation = situation
        self.growth = Growth(build, content)
        self.profiles = {
            key: Profile(creature, () if creature.is_companion else situation.modifiers)
            for key, creature in self.growth.creatures.items()
        }
        self.me = self.profiles[""]
        self.vehicles = list(self.growth.vehicles.values())

    @property
    def others(self) -> list[Profile]:
        """The profiles of its other shapes and its companions."""
        return list(self.profiles.values())[1:]

    def has(self, key: str) -> bool:
        """Return whether the character has any points in this entry."""
        return bool(self.me.creature.points(key))

    def is_dead(self, spent: Mapping[str, int]) -> bool:
        return bool(spent.get(DEAD))

    @property
    def is_rich(self) -> bool:
        """Whether the character is Rich in any of its shapes."""
        return any(
            each.creature.points("rich")
            for each in self.profiles.values()
            if not each.creature.is_companion
        )

    @property
    def starting_cash(self) -> int:
        """100 crowns for each point of its best Rating at creation, unless it was Broke."""
        return 0 if self.growth.was_broke else coins(100) * self.growth.best.total.value

    @property
    def quick_cash(self) -> int:
        """The money that it has bought with DP."""
        return coins(100) * self.me.creature.points(QUICK_CASH)

    @property
    def allowance(self) -> dict[str, int]:
        """The Cash, unspent DP and Second Chance that it starts with."""
        points = max(0, self.growth.first_points.value)
        chances = 0 if self.growth.was_fated else 1
        return {MONEY: self.starting_cash, XP: points, CHANCES: chances}

    @property
    def outlay(self) -> dict[str, int]:
        """The Development Points spent since the character was made, and the Quick Cash gained."""
        spent = sum(step.cost for step in self.growth.steps if step.batch)
        return {XP: spent, MONEY: -self.quick_cash}

    @property
    def points_left(self) -> int:
        """The DP that it has not spent."""
        return self.growth.first_points.value + self.situation.earned - self.outlay[XP]

    @property
    def regimen_savings(self) -> tuple[str, int] | None:
        """The Rating that a Regimen trains, and the Development Points kept back for it (N10)."""
        if not (regimen := next(iter(self.me.creature.holdings_of("regimen")), None)):
            return None
        steps = [each for each in self.growth.steps if not each.fault and self._is_own(each)]
        start = max(
            at
            for at, each in enumerate(steps)
            if each.pick.key == "regimen" and each.pick.points > 0
        )
        spent = sum(
            each.cost for each in steps[start:] if each.batch and each.pick.key == regimen.subject
        )
        due = (self.situation.earned - steps[start].pick.since) // 2
        return self.content.ratings[regimen.subject].name, max(0, due - spent)

    def _is_own(self, step: Step) -> bool:
        """Return whether a step is for the character or its things, and not for a companion."""
        creature = self.growth.creatures.get(folded(step.pick.on))
        return not (creature and creature.is_companion)

    def needs_approval(self, step: Step) -> bool:
        """Return whether the step is a gift, or a hose taken or worsened in play (N12)."""
        is_hose = step.pick.key in self.content.hoses
        return step.pick.free or bool(step.batch and is_hose and step.cost < 0)

    def unlisted_in(self, step: Step) -> str:
        """Return the key of anything secret, retired or hidden that a step takes, or "".

        A hose can always be bought off.
        """
        pick = step.pick
        if pick.points < 0 and not step.fault:
            return ""
        used = (pick.key, step.rating, OBJECT if pick.object else "")
        return next((key for key in used if key in self.content.unlisted), "")

    def faults(self, by_player: bool) -> Iterator[Fault]:
        """Yield every rule that the build breaks. A player also needs approval for some picks."""
        banned = parse(Options, self.situation.options).banned
        seen: Counter[str] = Counter()
        for step in self.growth.steps:
            pick = step.pick
            fault = step.fault
            is_banned = pick.key in banned or (pick.object and OBJECT in banned)
            if is_banned and pick.points >= 0 and not pick.free:
                fault = fault or "The GM has banned that."
            if by_player and self.needs_approval(step):
                fault = fault or NEEDS_THE_GM
            label = step.label
            if by_player and (key := self.unlisted_in(step)):
                label = with_note(f"“{key}” {pick.points:+}", f"{pick.tier} {pick.on}".strip())
                fault = NOT_ON_OFFER
            if fault:
                # Numbered, so that a fault which is let stand does not excuse a second like it.
                seen[label] += 1
                again = f" (no. {seen[label]})" if seen[label] > 1 else ""
                yield Fault("advances" if step.batch else "picks", f"{label}{again}: {fault}")
        if by_player and self.build.hobby and "hobby" in self.content.unlisted:
            yield Fault("hobby", f"“hobby”: {NOT_ON_OFFER}")
        yield from (Fault("", problem) for problem in dict.fromkeys(self.growth.problems))
        if (left := self.growth.first_points.value) < 0:
            yield Fault("picks", f"That is {-left} DP too many. Drop something, or take a hose.")
        if (reserve := self.regimen_savings) and 0 <= self.points_left < reserve[1]:
            taken = reserve[1] - self.points_left
            yield Fault("advances", f"That takes {taken} DP that Regimen keeps for {reserve[0]}.")

    @property
    def title(self) -> str:
        """Its three best Ratings, abilities first."""
        ranked = [
            *self.me.abilities,
            *self.me.qualities,
            *(each for each in self.me.skills if self.me.creature.points(each.entry.key)),
        ]
        ranked.sort(key=lambda each: (each not in self.me.abilities, -each.total.value))
        return " · ".join(f"{each.name}\xa0{each.total.value}" for each in ranked[:3])

    @property
    def open_choices(self) -> list[Fault]:
        """What is still to be chosen, such as Quality points that are not placed."""
        unspent = self.growth.me.unspent
        untrained = self.growth.untrained
        choices = []
        if unspent > 0:
            choices.append(Fault("qualities", f"Quality points to place: {unspent}"))
        if untrained > 0:
            choices.append(Fault("picks", f"Free vehicle trainings to choose: {untrained}"))
        return choices

    @property
    def outline(self) -> dict[str, str]:
        """Every Rating, trait and part by name, for showing how two sheets differ."""
        rows: dict[str, str] = {"State": self.build.state}
        for profile in self.profiles.values():
            whose = f"{profile.creature.name} › " if profile.creature.name else ""
            rows |= {
                whose + each.name: str(each.total.value)
                for each in (*profile.qualities, *profile.skills, *profile.abilities)
            }
            rows[f"{whose}Brawn"] = str(profile.brawn.value)
            for each in (*profile.hoses, *(holding for holding, _ in profile.endowments)):
                name = with_note(whose + each.name, each.object)
                rows[name] = " ".join(filter(None, [each.count, each.tier.name])) or "yes"
        for vehicle in self.vehicles:
            rows |= {f"{vehicle.name} › {name}": "yes" for _, name in vehicle.fitted}
            rows[f"{vehicle.name} › Terrain"] = ", ".join(vehicle.terrains)
        return rows | {"DP spent since creation": str(self.outlay[XP])}

    @property
    def particulars(self) -> dict[str, str]:
        """Each creature's defences, each vehicle's totals, and what their homebrew does."""
        rows = {}
        for profile in self.profiles.values():
            whose = f"{profile.creature.name} › " if profile.creature.name else ""
            for key, name in DEFENCES.items():
                rows[whose + name] = str(getattr(profile, key).value)
            for each in profile.creature.holdings:
                if each.effects:
                    rows[f"{whose}{each.name} does"] = each.note
        for vehicle in self.vehicles:
            totals = {name: total.value for name, total in vehicle.totals.items()}
            figures = {**totals, "Guns": vehicle.guns}
            rows |= {f"{vehicle.name} › {name}": str(value) for name, value in figures.items()}
            for part, name in vehicle.fitted:
                if part.effects:
                    rows[f"{vehicle.name} › {name} does"] = part.note
        return rows

    def as_json(self) -> Json:
        return {
            **_profile_as_json(self.me),
            "others": [
                {"name": each.creature.name, "kind": each.creature.kind, **_profile_as_json(each)}
                for each in self.others
            ],
            "vehicles": [
                {
                    "name": each.name,
                    "chassis": each.chassis,
                    "terrains": each.terrains,
                    "speed": each.speed,
                }
                | {
                    "parts": list(each.parts),
                    **{k.lower(): v.as_json() for k, v in each.totals.items()},
                }
                for each in self.vehicles
            ],
            "open_choices": [choice.message for choice in self.open_choices],
        }


def _profile_as_json(profile: Profile) -> Json:
    """Return a creature's Ratings, totals and traits as the API gives them."""
    ratings = {
        "qualities": profile.qualities,
        "skills": profile.skills,
        "paranormal_abilities": profile.abilities,
    }
    traits = {"hoses": profile.hoses, "endowments": [each for each, _ in profile.endowments]}
    return {
        **{
            name: {each.ref: each.total.as_json() for each in found}
            for name, found in ratings.items()
        },
        **{
            name: getattr(profile, name).as_json()
            for name in ("brawn", "armor", "padding", "defence")
        },
        **{
            name: [
                {
                    "key": h.key,
                    "subject": h.subject,
                    "tier": h.tier.key,
                    "points": h.points,
                    "object": h.object,
                }
                for h in found
            ]
            for name, found in traits.items()
        },
    }
