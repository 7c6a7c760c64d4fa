"""Lists of things to pick, which the builder, the workshop and the bestiary all show."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from rules.catalogue import Entry
from rules.machinations.content.powers import Power
from rules.machinations.content.skills import Skill
from rules.machinations.content.trait_groups import groups_of
from rules.machinations.content.traits import Trait
from rules.parsing import Json

EMBLEM_KINDS: dict[type[Entry], str] = {Trait: "trait", Skill: "skill", Power: "power"}


class PickRow(NamedTuple):
    """Something that can be picked: with a tick box if `most` is 1, or else with a counter."""

    field: str
    name: str
    entry: Entry
    value: Any
    least: int = 0
    most: int = 1
    note: str = ""
    group: str = ""
    """What it is listed under, in place of its entry's own section."""

    @property
    def kind(self) -> str:
        """The kind of its emblem, or "" if it has none."""
        return EMBLEM_KINDS.get(type(self.entry), "")

    @property
    def tags(self) -> str:
        """The keys of the book's kinds of alien that a trait suits."""
        return " ".join(groups_of(self.entry.key)) if isinstance(self.entry, Trait) else ""

    @property
    def is_a_tick(self) -> bool:
        return self.most == 1


def typed_picks(data: Mapping[str, Any], prefix: str) -> Json:
    """Return what was typed in each field named `prefix.key`, by key, unless blank or 0."""
    return {
        name.removeprefix(f"{prefix}."): typed
        for name, value in data.items()
        if name.startswith(f"{prefix}.") and (typed := str(value).strip()) not in ("", "0")
    }
