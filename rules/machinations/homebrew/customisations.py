"""A GM's own options for armour, forcefields, weapons and craft."""

from fractions import Fraction
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from rules.errors import Fault, Invalid
from rules.game import Situation
from rules.homebrew.definitions import Definition, Effects, number
from rules.machinations.catalogues import Content
from rules.machinations.content.effects import Effect, Reminder
from rules.machinations.equipment.figures import OF_A_GUN, OF_ANY_WEAPON, Alter, Figure
from rules.machinations.equipment.options import MANY, DesignOption
from rules.machinations.equipment.wares import OPTION_CATALOGUES
from rules.machinations.homebrew.figure_phrases import FigureVocabulary, figure_vocabulary
from rules.machinations.homebrew.hulls import craft_effects
from rules.machinations.homebrew.kit import wearing
from rules.machinations.homebrew.wares import Hyphenated, labelled
from rules.parsing import Json, Whole

Host = Literal["armour", "forcefield", "close-weapon", "ranged-weapon", "ship", "vehicle"]
HOSTS: tuple[Host, ...] = get_args(Host)
CRAFT = {"ship", "vehicle"}
LABELS = ("Armour", "Forcefields", "Close weapons", "Ranged weapons", "Ships", "Vehicles")
HOST_LABELS: dict[str, str] = dict(zip(HOSTS, LABELS, strict=True))
FIGURES_OF = {"close-weapon": OF_ANY_WEAPON, "ranged-weapon": OF_A_GUN}
SAMPLE_BASES = {
    "armour": "medium",
    "forcefield": "medium-deflector",
    "close-weapon": "medium-martial",
    "ranged-weapon": "carbine-medium-calibre",
    "ship": "frigate-transport",
    "vehicle": "group-transport",
}
"""What a preview fits it to."""
AS_FIGURES = {
    "vicious": Alter(Figure.DAMAGE_DIE, +1),
    "targeter": Alter(Figure.TO_HIT, +1),
    "inaccurate": Alter(Figure.TO_HIT, -1),
    "extra-capacity": Alter(Figure.AMMO_SAVE, +1),
    "reduced-capacity": Alter(Figure.AMMO_SAVE, -2),
    "long-range": Alter(Figure.RANGE, +1),
    "armour-plating": Alter(Figure.ARMOUR_DIE, +1),
    "foil-hull": Alter(Figure.ARMOUR_DIE, -1),
    "solid": Alter(Figure.HIT_DICE, +1),
    "shields-deflector": Alter(Figure.DEFENCE, +1),
    "shields-absorption": Alter(Figure.ABSORBS, +10),
    "improved-save": Alter(Figure.TOUGHNESS, +1),
    "faster": Alter(Figure.SPEED, +1),
    "slower": Alter(Figure.SPEED, -1),
    "automatic-systems": Alter(Figure.CREW, -1),
    "manual-control": Alter(Figure.CREW, +1),
    "cargo-storage": Alter(Figure.TONS, +50_000),
    "shuttle-bay": Alter(Figure.BAY_SPACES, +1),
}
"""What a copy of one of the book's options does, where that is a change to a figure."""


class OwnCustomisation(Definition):
    kind = "customisation"
    label = "Customisation"
    catalogues = tuple(OPTION_CATALOGUES[each] for each in HOSTS)
    fixed = ("fits",)

    fits: Annotated[
        list[Annotated[Host, Hyphenated]],
        Field(max_length=len(HOSTS)),
        BeforeValidator(lambda sent: [sent] if isinstance(sent, str) else sent),
        AfterValidator(lambda chosen: [each for each in HOSTS if each in chosen]),
        labelled("It fits", HOST_LABELS),
    ] = ["ranged-weapon"]
    effects: Annotated[Effects, Field(title="Effects of each pick")] = ""
    percent: Annotated[
        Whole,
        number(
            "Price, as a percentage of the base",
            -75,
            10_000,
            "At 100, a pick costs as much as what it is fitted to. Below 0, it is a saving.",
        ),
    ] = 100
    most: Annotated[Whole, number("Times that it can be picked", 1, MANY)] = 1
    is_rising: Annotated[
        bool, Field(title="The second pick costs double, the third triple, and so on")
    ] = False

    @classmethod
    def vocabulary(cls, content: Content) -> FigureVocabulary:
        return figure_vocabulary(content.skills)

    def belongs_in(self, catalogue: str) -> bool:
        """Say whether this is the catalogue of options for something that it fits."""
        # With nothing to fit, it is still read, so that it is refused.
        return any(catalogue == OPTION_CATALOGUES[each] for each in self.fits or HOSTS)

    def entry(self, key: str, content: Content) -> DesignOption:
        if not self.fits:
            raise Invalid(Fault("fits", "Tick what it fits."))
        if CRAFT.isdisjoint(self.fits):
            alters, effects = self._kit_effects(content)
        elif CRAFT.issuperset(self.fits):
            alters, effects = craft_effects(self.vocabulary(content), self.effects)
        else:
            said = "It fits either craft or what a character carries. Make one for each."
            raise Invalid(Fault("fits", said))
        return DesignOption(
            key,
            self.name,
            self.summary,
            effects,
            rate=Fraction(self.percent, 100),
            most=self.most,
            rising=self.is_rising,
            alters=alters,
        )

    def _kit_effects(self, content: Content) -> tuple[list[Alter], list[Effect]]:
        """Return its changes to a weapon's figures, and its effects on a sheet, or refuse them."""
        read: list[Any] = self.vocabulary(content).read(self.effects)
        alters = [each for each in read if isinstance(each, Alter)]
        for alter in alters:
            for host in self.fits:
                if alter.figure not in FIGURES_OF.get(host, ()):
                    said = (
                        f"“{alter}” is no figure of {HOST_LABELS[host].lower()}. Name one of a "
                        "sheet's totals, such as Close Defence, or put “Reminder:” before it."
                    )
                    raise Invalid(Fault("effects", said))
        return alters, [each for each in read if not isinstance(each, Alter)]

    @classmethod
    def copy_of(cls, entry: DesignOption, content: Content) -> Json:
        alter = AS_FIGURES.get(entry.key)
        effects: list[Any] = [alter] if alter else [*entry.effects] or [Reminder(entry.summary)]
        return super().copy_of(entry, content) | {
            "fits": [each for each in HOSTS if content.wares.options[each].get(entry.key) is entry],
            "effects": cls.vocabulary(content).write(effects),
            "percent": int(entry.rate * 100),
            "most": min(entry.most, MANY),
            "is_rising": entry.rising,
        }

    def sample_goods(self, key: str) -> Json:
        return {"kind": self.fits[0], "base": SAMPLE_BASES[self.fits[0]], "options": {key: 1}}

    def tried_on(self, key: str, build: Json, situation: Situation) -> tuple[Json, Situation]:
        if not CRAFT.isdisjoint(self.fits):
            return build, situation
        return build, wearing(situation, self.name, self.sample_goods(key))
