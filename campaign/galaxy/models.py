from typing import NamedTuple

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.text import capfirst

from campaign.core.paths import path_to
from campaign.crews.models import Campaign, Member
from campaign.sessions.models import Session
from rules.machinations.worlds import sectors, societies
from rules.machinations.worlds.aspects import ASPECTS
from rules.machinations.worlds.planets import SIZES, TYPES
from rules.machinations.worlds.sectors import Square

GM_ONLY = ("hook", "notes", "throws")
"""What stays hidden of a world that has been revealed."""
FARTHEST = 1_000
"""How far from 0 a GM can put a sector, in either direction."""


class Density(models.IntegerChoices):
    CORE = sectors.CORE, "Near the core: a star on 4–6"
    ORDINARY = sectors.ORDINARY, "Ordinary: a star on 5–6"
    RIM = sectors.RIM, "Out on the rim: a star on 6"


class Sector(models.Model):
    """A square map of stars. They never change, so a hidden world leaves no trace on it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sectors")
    name = models.CharField(max_length=80)
    seed = models.CharField(max_length=80, help_text="As it was typed. For the GM only.")
    full_seed = models.CharField(
        max_length=80,
        blank=True,
        help_text="Typed as a seed, it gives anyone these worlds. An old sector has none.",
    )
    is_quadrant = models.BooleanField(default=False)
    density = models.PositiveSmallIntegerField(choices=Density, default=Density.ORDINARY)
    stars = models.JSONField(default=dict, help_text="Descriptions, by square.")
    throws = models.JSONField(default=dict, help_text="Behind each star, by square.")
    x = models.IntegerField(default=0, help_text="How far east it begins, in steps of 5 squares.")
    y = models.IntegerField(default=0, help_text="How far south it begins, likewise.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("sector", self.campaign_id, self.pk)

    @property
    def dice_seed(self) -> str:
        """What its dice were seeded with."""
        return self.full_seed or self.seed

    @property
    def span(self) -> int:
        """How many squares wide it is."""
        return sectors.QUADRANT if self.is_quadrant else sectors.SECTOR

    @property
    def size(self) -> int:
        """How many steps of `x` and `y` it covers: 1, or 2 for a quadrant."""
        return self.span // sectors.SECTOR

    def overlaps(self, other: "Sector") -> bool:
        return -other.size < other.x - self.x < self.size and (
            -other.size < other.y - self.y < self.size
        )

    def square_of(self, world: "World") -> Square:
        """Return where a world is, counting from this sector's corner. It may be off this map."""
        return Square(
            world.column + (world.sector.x - self.x) * sectors.SECTOR,
            world.row + (world.sector.y - self.y) * sectors.SECTOR,
        )

    @property
    def squares(self) -> dict[str, Square]:
        """Every square of its map, by name, such as "B3"."""
        return {str(square): square for square in sectors.squares(self.span)}


class Fact(NamedTuple):
    """One aspect of a world in words, with the throws behind it."""

    aspect: str
    label: str
    text: str
    throws: str


class WorldQuerySet(models.QuerySet["World"]):
    def seen_by(self, member: Member) -> "WorldQuerySet":
        """Keep the worlds that this member may see: the revealed ones, or all for a GM."""
        ours = self.filter(campaign_id=member.campaign_id)
        return ours if member.is_gm else ours.filter(is_revealed=True)


class World(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="worlds")
    sector = models.ForeignKey(Sector, models.CASCADE, related_name="worlds")
    column = models.PositiveSmallIntegerField()
    row = models.PositiveSmallIntegerField()
    is_revealed = models.BooleanField(default=False)

    name = models.CharField(max_length=80)
    stars = models.CharField(max_length=400, blank=True)
    size = models.CharField(max_length=20, choices=SIZES.choices)
    moons = models.PositiveSmallIntegerField(validators=[MaxValueValidator(999)])
    types = models.JSONField("type", default=list)
    neighbours = models.CharField("other planets", max_length=400, blank=True)
    government = models.CharField(max_length=400, blank=True)
    authority = models.SmallIntegerField(choices=societies.AUTHORITY)
    individualism = models.SmallIntegerField(choices=societies.INDIVIDUALISM)
    allegiance = models.CharField(max_length=120, blank=True)
    religion = models.CharField(max_length=120, blank=True)
    believers = models.CharField("true believers", max_length=120, blank=True)
    population = models.CharField(max_length=120, blank=True)
    culture = models.CharField(max_length=120, blank=True)
    feature = models.CharField("known for", max_length=400, blank=True)
    hook = models.TextField("plot hook", max_length=2_000, blank=True)
    throws = models.JSONField(default=dict, help_text="By aspect. One set by hand has none.")

    description = models.TextField(max_length=10_000, blank=True)
    notes = models.TextField(max_length=10_000, blank=True)
    price_level = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(10_000)],
        help_text="Percent of the list price, while the crew is here.",
    )

    objects = WorldQuerySet.as_manager()

    class Meta:
        ordering = ["sector_id", "row", "column"]
        constraints = [
            models.UniqueConstraint(fields=["sector", "row", "column"], name="one_world_a_square")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return path_to("world", self.campaign_id, self.pk)

    @property
    def square(self) -> Square:
        return Square(self.column, self.row)

    @property
    def kind(self) -> str:
        """Its types in words, such as "Desert, ocean"."""
        return ", ".join(TYPES[key].name for key in self.types).capitalize()

    @property
    def is_balkanised(self) -> bool:
        return societies.is_balkanised(self.government)

    @property
    def law_level(self) -> int | None:
        """Its law level. A balkanised world has none, since each of its states has its own."""
        return None if self.is_balkanised else societies.law_level(self.authority)

    def light_years_to(self, other: "World") -> int:
        """Return the distance to another world, in this sector or any other."""
        return self.square.light_years_to(self.sector.square_of(other))

    def facts_for(self, member: Member) -> dict[str, Fact]:
        """Return the aspects that this member may read, in words."""
        if not (member.is_gm or self.is_revealed):
            return {}
        worded = {
            "size": self.get_size_display(),
            "types": self.kind,
            "authority": self.get_authority_display(),
            "individualism": self.get_individualism_display(),
        }
        hidden = set() if member.is_gm else set(GM_ONLY)
        if self.is_balkanised:
            hidden |= {"authority", "individualism"}
        return {
            aspect: Fact(
                aspect,
                capfirst(str(self._meta.get_field(aspect).verbose_name)),  # type: ignore[union-attr]
                worded.get(aspect, str(getattr(self, aspect))),
                self.throws.get(aspect, "Edited, not rolled") if member.is_gm else "",
            )
            for aspect in ASPECTS
            if aspect not in hidden
        }

    def text_for(self, member: Member) -> str:
        """Return all that this member may read of it, for searching."""
        if not (facts := self.facts_for(member)):
            return ""
        written = [self.description, self.notes if member.is_gm else ""]
        return "\n".join(filter(None, [*(fact.text for fact in facts.values()), *written]))


class Leg(models.Model):
    """One arrival on the crew's route. The latest is where the crew is."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="legs")
    world = models.ForeignKey(World, models.CASCADE, related_name="legs")
    at = models.DateTimeField(default=timezone.now)
    session = models.ForeignKey(
        Session, models.SET_NULL, null=True, related_name="legs", help_text="That was in play."
    )
    usual_level = models.PositiveIntegerField(
        null=True, help_text="The market's price level to go back to, if the world set its own."
    )

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"To {self.world}"
