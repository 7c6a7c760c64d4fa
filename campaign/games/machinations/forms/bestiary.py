"""The bestiary's editors. Each is bound to what was typed, or else to the plan it starts from."""

from collections.abc import Iterable, Mapping
from typing import Any, get_args

from django import forms

from campaign.core.forms import LinkingTextarea, count_field, error_list
from campaign.games.machinations.forms.picks import PickRow, typed_picks
from campaign.games.machinations.models.bestiary import PLANS, Plan
from rules.errors import Invalid
from rules.machinations.catalogues import Content
from rules.machinations.character.skill_ranks import CAP
from rules.machinations.content.stats import Save
from rules.machinations.enemies import designs
from rules.machinations.enemies.book_enemies import ENEMIES
from rules.machinations.enemies.traps import EFFECT_NAMES
from rules.machinations.sessions.awards import GRADE_NAMES
from rules.parsing import Json, parse

DAMAGE_TYPES = [(key, key.title()) for key in get_args(designs.DamageType)]


def _number_choice(label: str, choices: Iterable[tuple[Any, str]], **more: Any) -> forms.Field:
    """Return a select whose answer is a whole number."""
    return forms.TypedChoiceField(label=label, choices=list(choices), coerce=int, **more)


def _text_field(label: str, length: int = 80, **attrs: str) -> forms.Field:
    widget = forms.TextInput({"autocomplete": "off", **attrs})
    return forms.CharField(label=label, max_length=length, required=False, widget=widget)


class EnemyOrTrapForm(forms.Form):
    """What every editor of an enemy or a trap has. `kind` is a key of `FORMS`."""

    name = _text_field("Name")

    def __init__(self, kind: str, content: Content, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.kind = kind
        self.content = content

    @classmethod
    def fields_for(cls, design: Json) -> Json:
        """Return what the page would send for this stored design."""
        return design | {"notes": "\n".join(design.get("notes", ()))}

    def read(self) -> Json:
        """Return the design that was entered: the form's values, without any that are None."""
        return {name: each for name, each in self.cleaned_data.items() if each is not None}

    def plan(self) -> Plan:
        """Return the enemy or the trap as typed, or raise `Invalid`."""
        if not self.is_valid():
            raise Invalid(*error_list(self))
        return parse(PLANS[self.kind], self.read() | {"kind": self.kind})


class TrapForm(EnemyOrTrapForm):
    summary = _text_field("What it is", 300, placeholder="Optional")
    disarm = _number_choice(
        "To disarm",
        zip(range(2, -3, -1), ("+2, child's play", "+1", "+0", "-1", "-2, fiendish"), strict=True),
    )
    save = forms.ChoiceField(label="Save to avoid it", choices=[(s.value, s.label) for s in Save])
    effect = forms.ChoiceField(label="Its worst effect", choices=EFFECT_NAMES.items())


class EnemyForm(EnemyOrTrapForm):
    grade = forms.ChoiceField(choices=GRADE_NAMES.items())
    notes = forms.CharField(
        required=False,
        widget=LinkingTextarea(3),
        help_text="Reminders for the fight, one to a line.",
    )

    psi_points = count_field(
        "Psi Points", 0, designs.MOST_PSI_POINTS, "With a blank, it has one for each Hit Die."
    )

    @classmethod
    def fields_for(cls, design: Json) -> Json:
        return super().fields_for(design) | {f"powers.{key}": 1 for key in design["powers"]}

    def read(self) -> Json:
        """Return the design that was entered, with its powers."""
        return super().read() | {"powers": [*typed_picks(self.data, "powers")]}

    def _row(self, of: str, entry: Any, most: int) -> PickRow:
        """Return the row for one advance, trait, skill or power, with what was typed for it."""
        field = f"{of}.{entry.key}"
        return PickRow(field, entry.name, entry, self.data.get(field) or 0, most=most)

    @property
    def powers(self) -> list[PickRow]:
        offered = self.content.powers.offered_with(typed_picks(self.data, "powers"))
        return [self._row("powers", each, 1) for each in offered]

    def clean_notes(self) -> list[str]:
        lines = [line for line in self.cleaned_data["notes"].splitlines() if line.strip()]
        if len(lines) > designs.MOST_NOTES:
            raise forms.ValidationError(f"Enter at most {designs.MOST_NOTES} lines.")
        return lines


class VariantForm(EnemyForm):
    """One of the book's enemies, with some figures changed."""

    base = forms.ChoiceField(label="Based on", choices=ENEMIES.choices)
    hit_dice = count_field("Hit Dice", 1, designs.MOST_HIT_DICE)
    hit_points = count_field("Hit Points", 1, 10_000)
    close_defence = count_field("Close Defence", 0, 100)
    ranged_defence = count_field("Ranged Defence", 0, 100)
    attack = count_field("To hit", -20, 100)
    attacks = count_field("Attacks", 1, 20)
    initiative = count_field("Initiative", -20, 100)
    speed = count_field("Speed in metres", 0, 1000)
    shield = count_field("Shield", 0, 1000)

    @property
    def figures(self) -> list[forms.BoundField]:
        """The fields that override a number."""
        numbers = (each for each in self if isinstance(each.field, forms.IntegerField))
        return [each for each in numbers if each.name != "psi_points"]


class WeaponForm(forms.Form):
    """One of a goon's weapons. It can be left empty."""

    name = _text_field("Weapon", placeholder="None")
    sides = _number_choice(
        "Damage",
        [("", "—"), *((n, f"d{n}") for n in get_args(designs.Sides))],
        required=False,
    )
    ranged = _number_choice("Reach", [(0, "Close"), (1, "Ranged")], required=False, empty_value=0)
    damage_type = forms.ChoiceField(label="Type", choices=DAMAGE_TYPES, required=False)

    def clean(self) -> Json:
        typed = {name: each for name, each in self.cleaned_data.items() if each}
        if not self.errors and ("name" in typed) != ("sides" in typed):
            raise forms.ValidationError("A weapon needs both a name and a damage die.")
        return typed


class BeastForm(EnemyForm):
    """A beast that is built from Hit Dice, advances, traits and skills."""

    hit_dice = forms.IntegerField(
        label="Hit Dice",
        min_value=1,
        max_value=designs.MOST_HIT_DICE,
        help_text="By weight: 1 at 50 kg, 4 at 200 kg, 8 at 900 kg.",
    )
    natural_weapon = _text_field("Natural weapon", placeholder="Bite")
    damage_type = forms.ChoiceField(label="Its damage", choices=DAMAGE_TYPES)

    PICKS = ("advances", "traits", "skills")

    @classmethod
    def fields_for(cls, design: Json) -> Json:
        picks = {f"{of}.{key}": n for of in cls.PICKS for key, n in design[of].items()}
        return super().fields_for(design) | picks

    def read(self) -> Json:
        """Return the design that was entered, with its advances, traits and skills."""
        return super().read() | {of: typed_picks(self.data, of) for of in self.PICKS}

    @property
    def advances(self) -> list[PickRow]:
        """A row of the form for each upgrade that this kind of enemy may take."""
        offered = (a for a in designs.ADVANCES if self.kind == "beast" or not a.beasts_only)
        return [self._row("advances", each, each.most) for each in offered]

    @property
    def traits(self) -> list[PickRow]:
        offered = self.content.traits.offered_with(typed_picks(self.data, "traits"))
        return [self._row("traits", each, designs.MOST_PICKS) for each in offered]

    @property
    def skills(self) -> list[PickRow]:
        """A row of the form for each skill that it can learn."""
        offered = designs.teachable_skills(self.content, typed_picks(self.data, "skills")).values()
        return [self._row("skills", each, CAP if each.capped else 99) for each in offered]


class GoonForm(BeastForm):
    """A person who is built like a beast, and also has armour and weapons."""

    armour = _number_choice(
        "Worn armour",
        ((n, {0: "None", 1: "1 point"}.get(n, f"d{n}")) for n in designs.ARMOUR_STEPS),
    )
    shield = count_field("Shield", 0, 1000, "Damage that it absorbs in each fight.")

    def __init__(self, kind: str, content: Content, data: Mapping[str, Any]) -> None:
        super().__init__(kind, content, data)
        self.fields["hit_dice"].help_text = "From 1 for a rookie to 6 for the elite."
        self.fields["natural_weapon"].widget.attrs["placeholder"] = "Fists"
        self.weapons = [WeaponForm(data, prefix=f"weapon{n}") for n in range(designs.MOST_WEAPONS)]

    @classmethod
    def fields_for(cls, design: Json) -> Json:
        return super().fields_for(design) | {
            f"weapon{at}-{name}": int(each) if name == "ranged" else each
            for at, weapon in enumerate(design["weapons"])
            for name, each in weapon.items()
        }

    def read(self) -> Json:
        """Return the design that was entered, with its weapons."""
        if found := error_list(*self.weapons):
            raise Invalid(*found)
        weapons = [each.cleaned_data for each in self.weapons if "name" in each.cleaned_data]
        return super().read() | {"weapons": weapons}


FORMS: dict[str, type[EnemyOrTrapForm]] = {
    "beast": BeastForm,
    "goon": GoonForm,
    "variant": VariantForm,
    "trap": TrapForm,
}
