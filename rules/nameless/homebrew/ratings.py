"""A GM's own skills and Paranormal Abilities."""

from typing import Annotated, Literal

from pydantic import Field

from rules.catalogue import words
from rules.errors import Fault, Invalid
from rules.homebrew.definitions import number
from rules.homebrew.plain_effects import PlainVocabulary
from rules.nameless.catalogues import Content
from rules.nameless.effect_phrases import DEFENCES
from rules.nameless.homebrew.picks import ONCE_IN_USE, Asks, EachPoint, OwnPick
from rules.nameless.ratings import Rated
from rules.parsing import AnyCase, Json, Whole

NOTHING = "nothing"
Resistance = Annotated[
    Literal["power", "nimbleness", "perception", "intellect", "focus", "brawl", "melee-weapons"],
    AnyCase,
]
Resistances = Annotated[
    list[Resistance],
    Field(title="Resisted by", description="The target uses its best of these.", max_length=7),
]
FirstPoint = Annotated[Whole, number("DP for the first point", 1, 999, ONCE_IN_USE)]
LaterPoints = Annotated[Whole, number("DP for each later point", 1, 999)]
IsAttack = Annotated[bool, Field(title="It can be used to attack in a fight")]


class _OwnRating(OwnPick):
    @classmethod
    def vocabulary(cls, content: Content) -> PlainVocabulary:
        return content.book_vocabulary

    def rated(self, key: str, content: Content, free: str = "") -> Rated:
        """Return its entry, which starts at the Quality `free`, if it is given one."""
        typed = self.as_json()
        in_the_book = (each.name for each in content.ratings.values() if not each.is_homebrew)
        if words(self.name) in map(words, (*in_the_book, *DEFENCES)):
            said = f"A sheet already has something called {self.name}. Give it another name."
            raise Invalid(Fault("name", said))
        resisting = [*dict.fromkeys(typed["resisted_by"])]
        if typed["is_attack"] and not resisting:
            raise Invalid(Fault("resisted_by", "An attack needs something to resist it."))
        animals = ["contempt"] if "focus" in resisting else []
        return Rated(
            key,
            self.name,
            self.summary,
            " or ".join(content.ratings[each].name for each in resisting),
            0 if free else typed["base"],
            typed["raises"],
            free,
            typed["asks"],
            (*resisting, *animals) if typed["is_attack"] else (),
            self.vocabulary(content).read(typed["effects"]),
        )

    @classmethod
    def copy_of(cls, entry: Rated, content: Content) -> Json:
        named = [words(each).replace(" ", "-") for each in entry.resisted_by.split(" or ")]
        resisting = [each for each in entry.defences or named if each in content.ratings]
        return super().copy_of(entry, content) | {
            "base": entry.base or entry.raises,
            "raises": entry.raises,
            "resisted_by": [each for each in resisting if each != "contempt"],
            "is_attack": bool(entry.defences),
            "asks": entry.asks,
        }


class OwnSkill(_OwnRating):
    kind = "skill"
    label = "Skill"
    catalogues = ("skills",)
    fixed = ("base", "raises", "starts_at", "asks")

    base: FirstPoint = 5
    raises: LaterPoints = 4
    starts_at: Annotated[
        Literal["nothing", "power", "nimbleness", "perception", "intellect", "charm", "focus"],
        AnyCase,
        Field(
            title="Everyone starts at",
            description="With a Quality here, every point costs as much as a later one.",
        ),
    ] = "nothing"
    resisted_by: Resistances = []
    is_attack: IsAttack = False
    asks: Asks = ""
    effects: EachPoint = ""

    def entry(self, key: str, content: Content) -> Rated:
        if self.asks and self.starts_at != NOTHING:
            raise Invalid(Fault("asks", "A skill that everyone starts with has nothing to name."))
        return self.rated(key, content, "" if self.starts_at == NOTHING else self.starts_at)

    @classmethod
    def copy_of(cls, entry: Rated, content: Content) -> Json:
        return super().copy_of(entry, content) | {"starts_at": entry.free or NOTHING}


class OwnAbility(_OwnRating):
    kind = "ability"
    label = "Paranormal Ability"
    catalogues = ("paranormal-abilities",)
    fixed = ("base", "raises", "asks")

    base: FirstPoint = 20
    raises: LaterPoints = 8
    resisted_by: Resistances = ["focus"]
    is_attack: IsAttack = True
    asks: Asks = ""
    effects: EachPoint = ""

    def entry(self, key: str, content: Content) -> Rated:
        return self.rated(key, content)
