"""The book has no price list, so every ware is the GM's own. This is what one can do (N16)."""

from typing import Annotated, Literal

from pydantic import Field

from rules.errors import Fault, Invalid
from rules.explained import Explained
from rules.goods import Quote
from rules.nameless.catalogues import Content
from rules.parsing import Document, Key, Whole

Signed = Annotated[Whole, Field(ge=-99, le=99)]


class Goods(Document):
    """A ware's rules: the skill that it is used with, its damage, and any blast."""

    kind: Literal["workings"] = "workings"
    skill: Key = ""
    damage: Signed = 0
    feet: Annotated[Whole, Field(ge=0, le=1_000_000)] = 0
    blast: Signed = 0
    """The modifier to the Power check of everyone within `feet`."""


def quote(goods: Goods, content: Content) -> Quote:
    """Return a description of what the ware does. Its price is the GM's to set."""
    if goods.skill and goods.skill not in content.skills:
        raise Invalid(Fault("skill", f"There is no skill called “{goods.skill}”."))
    facts = []
    if goods.skill and goods.skill not in content.skills.unlisted:
        facts.append(content.skills[goods.skill].name)
    if goods.damage:
        facts.append(f"Damage {goods.damage:+}")
    if goods.feet:
        facts.append(f"Within {goods.feet:,} ft, pass Power {goods.blast:+} or die")
    return Quote(goods.as_json(), "Gear", Explained(), "", facts)
