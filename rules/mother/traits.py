"""Assets and liabilities, in the order of their d20 tables."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.catalogue import Catalogue, Entry
from rules.homebrew.plain_effects import Effect


@dataclass(frozen=True)
class Trait(Entry):
    """A liability, or an asset."""

    effects: Sequence[Effect] = field(default=(), kw_only=True)
    """A homebrew one's. The rules know each of the book's by its key."""

    @property
    def phrases(self) -> list[str]:
        """Its effects in words."""
        return [*map(str, self.effects)]

    @property
    def facts(self) -> list[str]:
        return self.phrases


@dataclass(frozen=True)
class Asset(Trait):
    most: int | None = 1
    """How often it can be taken (H2). None for no limit."""

    @property
    def facts(self) -> list[str]:
        limit = {1: "Once", None: "Repeats"}.get(self.most, f"Up to {self.most} times")
        return [limit, *self.phrases]


SELF_IMPROVEMENT = "self-improvement"

# fmt: off
ASSETS = Catalogue(
    "Assets",
    Asset("agile", "Agile", "Hold any of your actions until later in the round."),
    Asset("backpack", "Backpack", "2 more equipment slots, and 1 more for each repeat.", None),
    Asset("camaraderie", "Camaraderie",
        "Spend an action: allies double their ability points for 4 actions, and you halve yours "
        "for 2. Taken twice it covers 6 actions, and 1 more for each repeat after that.", None),
    Asset("critical-strike", "Critical Strike",
        "Your damage doubles 2 times in 12, and once more in 12 for each repeat.", 10),
    Asset("dexterous", "Dexterous",
        "2 more actions a turn, and 1 more for each repeat. Moves after the fourth action are 2 "
        "ft shorter.", None),
    Asset("efficient", "Efficient",
        "An enemy's XP doubles 2 times in 12, and once more in 12 for each repeat.", 10),
    Asset("expert", "Expert",
        "Abilities and endurance cost 6 XP less, and another 3 for each repeat.", 4),
    Asset("fast", "Fast", "Each move goes 4 ft further, and another 2 ft for each repeat.", None),
    Asset("first-aid", "First-Aid",
        "Once a turn, an action heals a stable ally by 1d4. Repeats make that 1d6, 1d8, 1d10 "
        "and 1d12.", 5),
    Asset("holster", "Holster", "2 more weapon slots, and 1 more for each repeat.", None),
    Asset("inventory-access", "Inventory Access", "Weapons and equipment cost 3 XP less."),
    Asset("leader", "Leader",
        "Spend an action: you double your ability points for 3 actions, and the next ally to "
        "roll halves theirs."),
    Asset("lucky", "Lucky",
        "A failure is rerolled 2 times in 12, and once more in 12 for each repeat.", 10),
    Asset("mechanic", "Mechanic", "2 rerolls for a failed repair, and 1 more for each repeat.",
        None),
    Asset("modifications", "Modifications",
        "Magazines hold twice as much, but you carry only 3 a weapon. Grenades and predator "
        "weapons are as usual."),
    Asset("opportunist", "Opportunist", "Reroll a miss by 2 or less. Each repeat widens that by 1.",
        None),
    Asset("resourceful", "Resourceful", "Assets cost 16 XP less, and another 8 for each repeat.",
        6),
    Asset(SELF_IMPROVEMENT, "Self-Improvement",
        "Be rid of one liability. You can take it once for each.", None),
    Asset("strategist", "Strategist",
        "Triple damage against something that nobody has yet attacked. Each repeat adds 1 to "
        "the multiplier.", None),
    Asset("triage", "Triage",
        "An action gives a destabilized ally 1d2 stability and takes off 1d2 loss. Taken twice, "
        "it takes off 1d4.", 2),
)

LIABILITIES = Catalogue(
    "Liabilities",
    Trait("clumsy", "Clumsy", "1 Physique roll in 4 fails outright."),
    Trait("costly", "Costly", "Weapons and equipment cost 3 XP more."),
    Trait("debt", "Debt", "Assets cost 16 XP more."),
    Trait("destructive", "Destructive",
        "You repair nothing, and nobody can repair what you have carried."),
    Trait("feeble-minded", "Distractible", "1 Intellect roll in 4 fails outright."),
    Trait("fragile", "Fragile", "1 wound in 4 does an extra point of damage."),
    Trait("indecisive", "Indecisive", "You have 2 actions a turn instead of 4."),
    Trait("inefficient", "Inefficient", "1 enemy in 4 gives you half its XP, rounded up."),
    Trait("infirm", "Infirm", "You need 5 stability to revive, and 3 loss is the end."),
    Trait("low-encumbrance", "Low-Encumbrance", "2 equipment slots instead of 4."),
    Trait("minimalist", "Minimalist", "2 weapon slots instead of 4."),
    Trait("overweight", "Unarmored", "No armor, not even in your pack. An Exo-Suit is allowed."),
    Trait("poor-packer", "Poor Packer", "3 slots of each kind instead of 4."),
    Trait("reduced-rations", "Reduced Rations", "Each enemy gives you 5 XP less, but at least 1."),
    Trait("slow", "Slow", "Each move is 4 ft shorter."),
    Trait("uncoordinated", "Uncoordinated", "Your initiative die is a d2."),
    Trait("unlucky", "Unlucky", "1 roll in 12 fails outright, whatever the ability."),
    Trait("visually-impaired", "Visually Impaired", "1 hit in 6 does half damage, rounded up."),
    Trait("weak", "Weak", "Every other hit, on average, does 1 less damage, but at least 1."),
    Trait("weapon-jammer", "Weapon Jammer",
        "1 attack in 10 with a gun jams and wastes the action."),
)
# fmt: on
