"""XP for defeated enemies, and at Mother's discretion (H4)."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field

from rules import rewards
from rules.dice import Roller
from rules.errors import Fault, Invalid
from rules.explained import Explained
from rules.game import Attendee, Award, Situation
from rules.mother.bestiary import ENEMIES, TURRETS
from rules.mother.build import Build
from rules.mother.catalogues import Content
from rules.mother.sheet import Sheet
from rules.mother.weapons_and_equipment import EXO_SUIT, EXO_XP, TURRET_XP
from rules.parsing import Json, Key, Whole, parse, parse_kind

HOSTILE_EQUIPMENT = {
    "auto-turret": ("Auto-Turret, of any weight", TURRET_XP),
    EXO_SUIT: ("Exo-Suit", EXO_XP),
}


class Defeat(rewards.Reward):
    """The award for defeating so many of one enemy."""

    kind: Literal["defeat"]
    enemy: Key = ""
    xp: Annotated[Whole, Field(ge=1, le=10_000)] | None = None
    """For an enemy of Mother's own, or one that is worth something else."""
    count: Annotated[Whole, Field(ge=1, le=100)] = 1

    @property
    def name_and_xp(self) -> tuple[str, int]:
        """The enemy's name, and what each is worth. An unknown enemy raises `Invalid`."""
        listed = ENEMIES.get(self.enemy) or TURRETS.get(self.enemy)
        known = (listed.name, listed.xp) if listed else HOSTILE_EQUIPMENT.get(self.enemy)
        if self.enemy and not known:
            raise Invalid(Fault("enemy", f"The bestiary has no “{self.enemy}”."))
        name, xp = known or (self.name or "Enemy", 0)
        if not (self.xp or xp):
            raise Invalid(Fault("enemy", "Choose an enemy, or say how much XP each is worth."))
        return name, self.xp or xp


KINDS: Mapping[str, type[Defeat | rewards.Bonus]] = {"defeat": Defeat, "xp": rewards.Bonus}


def roll_share(sheet: Sheet, name: str, xp: int, fighters: int, roll: Roller) -> Explained:
    """Return one character's XP for one enemy, rolling for Efficient and Inefficient."""
    share = Explained.of((name, -(-xp // fighters)))
    if sheet.held["efficient"] and roll(12) <= sheet.scale_of("efficient"):
        share = share.brought_to(share.value * 2, "Efficient")
    if sheet.held["inefficient"] and roll(4) == 1:
        share = share.halved("Inefficient")
    if sheet.held["reduced-rations"]:
        share = share.brought_to(max(1, share.value - 5), "Reduced Rations")
    return share


def read_award(data: Json, party: Sequence[Attendee], content: Content, roll: Roller) -> Award:
    """Read an award, and keep each character's share in it, safe from later advances."""
    reward = parse_kind(KINDS, data, "An award")
    reward.check(party)
    living = [each.id for each in party if each.is_active]
    if not reward.characters and len(living) < len(party):
        reward = reward.model_copy(update={"characters": living})
    present = reward.recipients(party)
    shares = {}
    if isinstance(reward, rewards.Bonus):
        label = reward.label("XP", party)
        shares = {
            each.id: [(reward.name or "From Mother", reward.share(party))] for each in present
        }
    else:
        name, xp = reward.name_and_xp
        label = reward.labelled(
            f"{reward.count} × {name if reward.enemy else 'enemy'} at {xp} XP", party
        )
        for each in present:
            sheet = Sheet(parse(Build, each.build), Situation(), content)
            kills = (roll_share(sheet, name, xp, len(present), roll) for _ in range(reward.count))
            shares[each.id] = [
                *Explained.merged(part for kill in kills for part in kill.parts).parts
            ]
    kept = {str(pk): [list(part) for part in parts] for pk, parts in shares.items()}
    return Award(reward.as_json() | {"shares": kept}, label)


def earnings(awards: Sequence[Json], character: int) -> Explained:
    """Return all that these awards gave one character."""
    return Explained.merged(
        part for award in awards for part in award["shares"].get(str(character), [])
    )
