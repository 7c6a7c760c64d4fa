import re
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import Any

from django import forms

from campaign.core.forms import changed_values, track_changes
from campaign.crews.models import Member
from campaign.starships.models.ships import LONGEST_FATE_NAME
from rules.errors import Invalid
from rules.fleet import fate
from rules.fleet.ship_design import COLUMN_WIDTH, MOST_ASPECTS, Design, Sheet
from rules.fleet.ship_state import Vessel
from rules.fleet.skills import SKILLS
from rules.fleet.stunts import STUNTS
from rules.fleet.tables import HULLS, ROWS, Row, Tables
from rules.parsing import Json, parse
from rules.wording import listed

LONGEST_ASPECT = 80
RANKS = range(8, 0, -1)
PLACES = [*product(RANKS, range(COLUMN_WIDTH))]
BULLET = re.compile(r"^([-–•*]|\d+[.)]) ")
AGAIN = "+"
"""After the key of a stunt that is taken a second time."""


class ShipForm(forms.Form):
    """The ship builder, opened on the ship to refit or to start from, which is `like`."""

    name = forms.CharField(max_length=LONGEST_FATE_NAME)
    faction = forms.CharField(
        max_length=LONGEST_FATE_NAME,
        required=False,
        help_text="Leave it empty for a ship of the crew’s. A faction’s ship is secret.",
        widget=forms.TextInput({"list": "factions"}),
    )
    hull = forms.TypedChoiceField(
        choices=[(size, f"{size}: {name} ({kind})") for size, (name, kind) in HULLS.items()],
        coerce=int,
    )
    concept = forms.CharField(label="High Concept", max_length=LONGEST_ASPECT, required=False)
    aspects = forms.CharField(
        label="Other aspects",
        help_text="One on each line.",
        max_length=2000,
        required=False,
        widget=forms.Textarea({"rows": 5}),
    )
    stunts = forms.MultipleChoiceField(
        choices=[(s.key + AGAIN * n, s.name) for s in STUNTS for n in range(s.most)], required=False
    )

    def __init__(self, me: Member, like: Vessel, **kwargs: Any) -> None:
        design = like.design
        self.like = like
        initial: Json = {"name": like.name, "faction": like.faction, "hull": design.hull}
        initial |= {"concept": design.concept, "aspects": "\n".join(design.aspects)}
        initial["stunts"] = [
            k + AGAIN * design.stunts[:n].count(k) for n, k in enumerate(design.stunts)
        ]
        super().__init__(initial=initial, **kwargs)
        if not me.is_gm:
            del self.fields["faction"]
        for rank, at in PLACES:
            self.fields[f"skill-{rank}-{at}"] = forms.ChoiceField(
                label=f"{('First', 'Second')[at]} skill at {rank:+}",
                choices=[("", "—"), *SKILLS.choices],
                required=False,
            )
            keys = [each.key for each in design.skills if each.rank == rank]
            self.initial[f"skill-{rank}-{at}"] = "".join(keys[at : at + 1])
        track_changes(self)

    def clean_aspects(self) -> str:
        lines = _lines(self.cleaned_data["aspects"])
        if len(lines) > MOST_ASPECTS or any(len(line) > LONGEST_ASPECT for line in lines):
            raise forms.ValidationError(
                f"Enter at most {MOST_ASPECTS} aspects, of up to {LONGEST_ASPECT} characters each."
            )
        return "\n".join(lines)

    @cached_property
    def values(self) -> Json:
        """How the ship stands now, with whatever was altered on this page."""
        self.is_valid()
        return {**self.initial, **(changed_values(self) if self.is_bound else {})}

    @property
    def top_rank(self) -> int:
        """The highest rank that a skill may have on the chosen hull."""
        return Tables(self.like.tables).at("top-rank", self.values["hull"])

    @property
    def column(self) -> Iterator[tuple[str, bool, list[forms.BoundField]]]:
        """Each rung of the skill column, whether the hull has it, and its fields.

        Ranks that the hull lacks stay on the page, hidden, in case it is changed back.
        """
        top = self.top_rank
        for rank in RANKS:
            places = [self[f"skill-{rank}-{at}"] for at in range(COLUMN_WIDTH)]
            yield fate.rung(rank), rank <= top, places

    @property
    def lost_skills(self) -> str:
        """The skills in ranks that the chosen hull lacks, as in `Engines +2 and Beams +2`."""
        placed = ((self.values[f"skill-{rank}-{at}"], rank) for rank, at in PLACES)
        top = self.top_rank
        lost = [f"{SKILLS[key].name} {rank:+}" for key, rank in placed if key and rank > top]
        return listed(lost) if lost else ""

    @property
    def gives_them_up(self) -> bool:
        """Whether the user agreed to drop the skills that the new hull has no room for.

        The tick box names them, so a tick on a page that named others does not count.
        """
        return self.data.get("give-up") == self.lost_skills

    def require_consent(self) -> None:
        """Refuse a smaller hull that drops skills, unless the box to give them up is ticked."""
        if self.lost_skills and not self.gives_them_up:
            raise Invalid(
                f"This hull has no rank for {self.lost_skills}. "
                "Tick the box under Skills to give them up, or keep a larger hull."
            )

    @property
    def stunts_as_opened(self) -> str:
        """The hidden inputs that `track_changes` needs beside the checkboxes."""
        return self["stunts"].as_hidden(only_initial=True)

    @property
    def picks(self) -> Iterator[tuple[str, Any, bool]]:
        """Each stunt's checkbox: its value, the stunt, and whether it is ticked."""
        chosen = self["stunts"].value()
        for value, _ in self.fields["stunts"].choices:  # type: ignore[attr-defined]
            yield value, STUNTS[value.removesuffix(AGAIN)], value in chosen

    def design(self) -> Design:
        """Return the design as the form has it now, or raise `Invalid`."""
        values = self.values
        top = self.top_rank
        column = [(values[f"skill-{rank}-{at}"], rank) for rank, at in PLACES if rank <= top]
        plan = {
            "hull": values["hull"],
            "skills": [{"key": key, "rank": rank} for key, rank in column if key],
            "stunts": [value.removesuffix(AGAIN) for value in dict.fromkeys(values["stunts"])],
            "concept": values["concept"],
            "aspects": _lines(values["aspects"]),
        }
        return parse(Design, plan)


def _lines(text: str) -> list[str]:
    """Return a text's distinct lines, without bullets, spare spaces or empty ones."""
    lines = (BULLET.sub("", " ".join(line.split())) for line in text.splitlines())
    return [*dict.fromkeys(filter(None, lines))]


class StationForm(forms.Form):
    """Which of the member's characters takes which station, and how good they are."""

    def __init__(self, me: Member, sheet: Sheet, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        mine = me.campaign.characters.active().controlled_by(me)
        self.fields["character"] = forms.ModelChoiceField(mine, label="Who", empty_label=None)
        self.fields["skill"] = forms.ChoiceField(label="Station", choices=[*sheet.stations.items()])
        self.fields["rank"] = forms.TypedChoiceField(
            label="How good they are",
            choices=[(rank, fate.rung(rank)) for rank in range(9)],
            coerce=int,
            initial=3,
            help_text="Someone who is better than the ship adds 1 to its rolls.",
        )


class TablesForm(forms.Form):
    """A field for each figure. One that is left empty goes back to the default."""

    def __init__(self, tables: Tables, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.tables = tables
        for row in ROWS:
            for (column, value), usual in zip(tables.row(row.key).items(), row.usual, strict=True):
                self.fields[f"{row.key}-{column}"] = forms.IntegerField(
                    label=row.columns[column],
                    initial=value,
                    required=False,
                    min_value=row.allowed[0],
                    max_value=row.allowed[-1],
                    step_size=row.allowed.step,
                    widget=forms.NumberInput({"placeholder": usual}),
                )
        track_changes(self)

    @property
    def groups(self) -> Iterator[tuple[Row, bool, list[forms.BoundField]]]:
        """Each row of the tables, whether the campaign has changed it, and its fields."""
        for row in ROWS:
            fields = [self[f"{row.key}-{column}"] for column in row.columns]
            yield row, row.key in self.tables.changed, fields

    def rows(self) -> dict[str, list[int]]:
        """Return every row's figures, with this page's changes and defaults for the emptied."""
        typed = changed_values(self)
        rows = {}
        for row in ROWS:
            now = [typed.get(f"{row.key}-{at}", n) for at, n in self.tables.row(row.key).items()]
            rows[row.key] = [u if n is None else n for n, u in zip(now, row.usual, strict=True)]
        return rows
