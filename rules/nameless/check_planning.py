"""Working out the checks to roll, from a sheet and the circumstances (N5, N14, N15)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.errors import Fault, Invalid
from rules.nameless.catalogues import Content
from rules.nameless.checks import Attempt, Check, DiceTraits
from rules.nameless.goods import Goods
from rules.nameless.profile import Profile, damage_of
from rules.nameless.ratings import Rated
from rules.nameless.sheet import Sheet
from rules.nameless.traits import MOST_DICE
from rules.nameless.vehicles import Vehicle
from rules.parsing import parse

IMPACT = {10: 2, 20: -1, 30: -2, 40: -5, 50: -10, 60: -15, 70: -20}
"""By feet fallen or mph."""
CLOSE = ("brawl", "melee-weapons")
WEAPONS = ("melee-weapons", "shoot", "thrown-weapons")
ATTACKS = ("brawl", *WEAPONS, "martial-arts")
MOST_PARTS = 20
HULL = "hull:"


def impact_modifier(speed: int) -> int:
    """Return the modifier to survive a fall of so many feet, or a crash at so many mph."""
    if speed < min(IMPACT):
        raise Invalid(Fault("impact", f"Under {min(IMPACT)} feet or mph, there is no check."))
    return IMPACT[min(70, speed // 10 * 10)]


class Tool(NamedTuple):
    """A weapon or other aid, with what it adds to a check."""

    name: str
    modifier: int
    is_weapon: bool = False


def is_attack_skill(content: Content, ref: str) -> bool:
    """Return whether this is a skill that attacks: one of the book's `ATTACKS`, or homebrew."""
    skill = content.skills.get(ref.partition(":")[0])
    return bool(skill and skill.defences)


def tools(sheet: Sheet, profile: Profile, ref: str) -> list[Tool]:
    """Return the weapons and aids that could be used with a check of this Rating."""
    return list(dict.fromkeys(_tools(sheet, profile, ref)))


def guns_of(vehicle: Vehicle) -> Tool:
    """Return a vehicle's guns as a weapon."""
    return Tool(f"The guns of {vehicle.name}", vehicle.guns, True)


def _tools(sheet: Sheet, profile: Profile, ref: str) -> Iterator[Tool]:
    """Yield each natural weapon, item, vehicle and other aid that suits this Rating."""
    creature = profile.creature
    if ref == "brawl":
        yield Tool("An unarmed attack", 0, True)
    elif ref == "melee-weapons":
        yield Tool("An improvised weapon", 0, True)
    elif ref == "hanky-panky":
        yield Tool("None of the right tools", -5)
    for each in creature.holdings_of("natural-weapon"):
        body = "melee-weapons" if each.object else "brawl"
        if ref == {"body": body, "ranged": "shoot", "mental": profile.will}[each.tier.key]:
            yield Tool(each.subject, damage_of(each), True)
    for item in sheet.situation.items:
        if item.goods:
            goods = parse(Goods, item.goods)
            is_for_this = ref.partition(":")[0] == goods.skill if goods.skill else ref in ATTACKS
            if is_for_this:
                yield Tool(item.name, goods.damage, is_attack_skill(sheet.content, ref))
    for vehicle in sheet.vehicles:
        if ref == "manage-vehicles":
            yield Tool(vehicle.name, vehicle.totals["Handling"].value)
        elif ref == "martial-arts" and vehicle.guns:
            yield guns_of(vehicle)
    arms = creature.points("extra-arm") + creature.points("grasper")
    if arms and ref in ("power", "nimbleness", "brawl"):
        yield Tool("Spare limbs, to climb or grab", arms)
    if ref == "power" and profile.armor.value:
        yield Tool("Armor, against a blast", profile.armor.value)


@dataclass(frozen=True)
class Circumstances:
    """Everything that the player or the GM says about one check."""

    tool: Tool | None = None
    modifier: int = 0
    cover: tuple[str, int] = ("Cover", 0)
    resistance: int = 0
    skeptic: bool = False
    defence: int = 0
    ambient: int = 0
    impact: int | None = None
    own_kind: bool = False
    both_hands: bool = False
    ways: int = 1
    parts: Sequence[int] = ()
    """An uneven split, in place of `ways`."""
    assistants: int = 0
    partners: Sequence[tuple[str, int]] = ()
    """Assistants whose own Rating is known."""
    karma: int = 0


def plan_attempts(sheet: Sheet, profile: Profile, ref: str, how: Circumstances) -> list[Attempt]:
    """Return the attempts to roll for a Rating: one, or one for each part if it is split."""
    if ref.startswith(HULL) and (vehicle := sheet.growth.vehicles.get(ref.removeprefix(HULL))):
        crash = [] if how.impact is None else [("Impact", impact_modifier(how.impact))]
        parts = [("Hull", vehicle.totals["Hull"].value), *crash, ("Modifier", how.modifier)]
        hull = Check(name=f"Hull of {vehicle.name}", parts=[*parts, ("Yin or Yang", how.karma)])
        return [Attempt(checks=[hull])]
    if not (rating := profile.ratings.get(ref)):
        raise Invalid(Fault("rating", "That is not a Rating that can be rolled."))
    modifiers = list(_modifiers(profile, rating.entry, how))
    leader, best = max([(rating.name, rating.total.value), *how.partners], key=lambda each: each[1])
    shares = _split_rating(profile, ref, best, how)
    if how.karma and len(shares) > 1:
        raise Invalid(
            Fault("karma", "With several checks, spend Yin or Yang on each after rolling.")
        )

    def check(ref: str, label: str, points: int) -> Check:
        """Return a check of so many points of a Rating, with the shared modifiers."""
        rolled = profile.ratings[ref]
        knack = _dice_traits(profile, rolled.entry, how.own_kind)
        return Check(name=rolled.name, parts=[(label, points), *modifiers], knack=knack)

    will = profile.will
    gate = [check(will, will.title(), profile.value(will))] if ref == "magic" else []
    label = leader if len(shares) == 1 else f"Share of {leader}"
    return [Attempt(checks=[*gate, check(ref, label, share)]) for share in shares]


def malignant_gift_attempts(sheet: Sheet, profile: Profile, ref: str) -> list[Attempt]:
    """Return the check against fainting that follows this Rating, if it is a Malignant Gift."""
    if not profile.creature.points("malignant-gift", ref.partition(":")[0]):
        return []
    [check] = plan_attempts(sheet, profile, profile.grit, Circumstances())[0].checks
    return [Attempt(checks=[check.model_copy(update={"name": f"{check.name}, not to faint"})])]


def _split_rating(profile: Profile, ref: str, rating: int, how: Circumstances) -> list[int]:
    """Return the points of each check that a Rating is split into, with any for more hands."""
    hands = profile.creature.points("ambidexterity") if how.both_hands else 0
    if hands and ref == "brawl":
        rating *= 2
    each, over = divmod(rating, how.ways)
    shares = list(how.parts) or [each + 1 if at < over else each for at in range(how.ways)]
    if sum(shares) != rating:
        raise Invalid(
            Fault("parts", f"The parts come to {sum(shares)}, and the Rating is {rating}.")
        )
    if len(shares) > 1 and min(shares) < 1:
        raise Invalid(Fault("ways", f"Each part needs at least 1, and the Rating is {rating}."))
    if ref in WEAPONS:
        shares += [rating] * hands
    if len(shares) > MOST_PARTS:
        raise Invalid(Fault("ways", f"One roll makes at most {MOST_PARTS} checks."))
    return shares


def _modifiers(profile: Profile, rated: Rated, how: Circumstances) -> Iterator[tuple[str, int]]:
    """Yield the label and amount of each modifier to a check of this Rating."""
    creature = profile.creature
    key = rated.key
    if how.tool:
        yield how.tool.name, how.tool.modifier
        yield "Brawn", profile.brawn.value if how.tool.is_weapon and key in CLOSE else 0
    if how.impact is not None and key == "power":
        yield "Impact", impact_modifier(how.impact)
        yield from profile.padding.parts
    yield "Modifier", how.modifier
    yield how.cover
    yield (
        "Resistance",
        -how.resistance * (2 if how.skeptic and key in profile.content.abilities else 1),
    )
    yield "Their defence", -how.defence
    yield "Assistants", how.assistants + len(how.partners)
    yield "Ambient magic", how.ambient if key == "magic" or creature.strength("magical") else 0
    yield "Odd", -creature.points("odd") if key in ("charm", "guile") else 0
    yield "Sixth Sense", creature.strength("sixth-sense")
    yield "Yin or Yang", how.karma


def _dice_traits(profile: Profile, rated: Rated, own_kind: bool) -> DiceTraits:
    """Return what the roller's hoses and endowments do to the dice for this Rating."""
    creature = profile.creature
    gift = rated.free or rated.key
    gift = profile.will if gift == "focus" else gift
    repels = [*creature.holdings_of("bad-odor"), *creature.holdings_of("grotesque-appearance")]
    is_repellent = any(each.tier.key == "universal" or not own_kind for each in repels)
    inept = min(MOST_DICE, creature.strength("inept"))
    return DiceTraits(
        gifted=0 if inept else min(MOST_DICE, creature.points("gifted", gift)),
        inept=inept,
        no_criticals=is_repellent and rated.key in ("charm", "guile"),
        **{key: min(4, creature.strength(key)) for key in ("lucky", "unlucky", "narcolepsy")},
    )
