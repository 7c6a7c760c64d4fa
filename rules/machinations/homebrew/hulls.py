"""A GM's own hulls, of ships and of vehicles."""

from typing import Annotated, Literal

from pydantic import Field

from rules.catalogue import Catalogue
from rules.errors import Fault, Invalid, refuse
from rules.homebrew.definitions import Effects, number
from rules.machinations.catalogues import Content
from rules.machinations.content.effects import Effect
from rules.machinations.equipment import design_limits
from rules.machinations.equipment.figures import Alter
from rules.machinations.equipment.goods import Goods
from rules.machinations.equipment.hulls import Hull, ShipHull
from rules.machinations.equipment.wares import SHELF_CATALOGUES, Wares
from rules.machinations.homebrew.figure_phrases import (
    FigureVocabulary,
    figure_vocabulary,
    on_a_craft,
)
from rules.machinations.homebrew.wares import Hyphenated, OwnWare, Price
from rules.money import coins
from rules.parsing import Json, Whole


class OwnHull(OwnWare):
    kind = "hull"
    label = "Hull"
    catalogues = ("ships", "vehicles")
    fixed = ("sort", "scale")  # Its reloads, and its place in a bay, are for one Scale.

    price: Price = coins(10_000)
    sort: Annotated[Literal["ship", "vehicle"], Hyphenated, Field(title="Sort")] = "ship"
    scale: Annotated[
        Whole, number("Scale", 1, 8, "A bike is 1, a fighter 2, a frigate 4 and a battleship 8.")
    ] = 4
    hit_dice: Annotated[Whole, number("Hit Dice", 1, 30)] = 4
    speed: Annotated[
        Literal["stationary", "crawling", "slow", "moderate", "fast", "racing"],
        Hyphenated,
        Field(title="Speed"),
    ] = "moderate"
    crew: Annotated[Whole, number("Crew needed", 0, 500)] = 10
    passengers: Annotated[Whole, number("Passengers", 0, 5_000)] = 0
    attack: Annotated[Whole, number("Added to hit", -10, 10)] = 0
    toughness: Annotated[Whole, number("Toughness", 1, 19)] = 7
    reflexes: Annotated[Whole, number("Reflexes", 1, 19)] = 5
    power: Annotated[Whole, number("Power", 1, 19)] = 7
    effects: Annotated[Effects, Field(title="What is built in")] = ""

    @classmethod
    def vocabulary(cls, content: Content) -> FigureVocabulary:
        return figure_vocabulary(content.skills, is_for_craft=True)

    def belongs_in(self, catalogue: str) -> bool:
        return catalogue == SHELF_CATALOGUES[self.sort]

    def sample_goods(self, key: str) -> Json:
        return {"kind": self.sort, "base": key}

    def entry(self, key: str, content: Content) -> Hull:
        alters, reminders = craft_effects(self.vocabulary(content), self.effects)
        hull = (ShipHull if self.sort == "ship" else Hull)(
            key,
            self.name,
            self.summary,
            self.price,
            scale=self.scale,
            hit_dice=self.hit_dice,
            crew=self.crew,
            attack=self.attack,
            speed=self.speed.capitalize(),
            saves=(self.toughness, self.reflexes, self.power),
            passengers=self.passengers,
            alters=alters,
            effects=reminders,
        )
        if alters:  # They must leave the bare hull fit to sell.
            shelves = {**content.wares.shelves, self.sort: Catalogue("", hull)}
            bare = Goods.read(self.sample_goods(key), Wares(shelves, {}))
            refuse(Fault("effects", each.message) for each in design_limits.faults(bare))
        return hull

    @classmethod
    def copy_of(cls, entry: Hull, content: Content) -> Json:
        figures = ("scale", "hit_dice", "speed", "crew", "passengers", "attack")
        return super().copy_of(entry, content) | {
            "sort": "ship" if isinstance(entry, ShipHull) else "vehicle",
            **{name: getattr(entry, name) for name in figures},
            **dict(zip(("toughness", "reflexes", "power"), entry.saves, strict=True)),
        }


def craft_effects(vocabulary: FigureVocabulary, text: str) -> tuple[list[Alter], list[Effect]]:
    """Return the changes to a craft's figures in some text, and the reminders, or refuse it."""
    alters: list[Alter] = []
    reminders: list[Effect] = []
    for effect in vocabulary.read(text):
        match on_a_craft(effect):
            case Alter() as alter:
                alters.append(alter)
            case None:
                said = f"“{effect}” is no figure of a craft. To keep it, put “Reminder:” before it."
                raise Invalid(Fault("effects", said))
            case reminder:
                reminders.append(reminder)
    return alters, reminders
