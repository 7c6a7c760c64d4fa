"""What a character is born with: traits, their penalties, a witch-mark and the scores."""

from collections import Counter
from functools import cached_property

from rules.explained import Explained
from rules.machinations.catalogues import Content
from rules.machinations.character.build import Build
from rules.machinations.content.effects import Effect, Feature, Grant, Pick, titled
from rules.machinations.content.skills import Skill
from rules.machinations.content.stats import Ability
from rules.machinations.content.tally import Tally
from rules.machinations.content.traits import Trait

FREE_SLOTS = 3
PENALTY = -4
MOST_PENALTIES = 2
"""On any one ability."""

Question = tuple[str, str, list[tuple[str, str]]]
"""A key in `Build.picks`, its prompt, and its options (none if the answer is free text)."""


class Origin:
    """A character's traits, witch-mark and starting scores, worked out in M8's order.

    Unknown keys are passed over here, and reported by `legality`.
    """

    def __init__(self, build: Build, content: Content) -> None:
        self.content = content
        self.build = build
        self.traits: list[tuple[Trait, int]] = [
            (trait, build.traits[trait.key]) for trait in content.traits.among(build.traits)
        ]
        self.mark = content.witch_marks.get(build.witch_mark)
        self.racial = Tally()
        self.marked = Tally()
        self.racial.add_traits(content.traits, build.traits, build.picks)
        self.marked.add_features([self.mark] if self.mark else [], build.picks)

    @property
    def features(self) -> list[Feature]:
        """Its traits and its witch-mark."""
        return [*(trait for trait, _ in self.traits), *([self.mark] if self.mark else [])]

    @property
    def slots(self) -> int:
        """How many trait slots its traits fill."""
        return sum(trait.slots * count for trait, count in self.traits)

    @property
    def penalties_owed(self) -> int:
        """One for each slot past the free ones, less one for each offset (M3, M4)."""
        offsets = sum(count for trait, count in self.traits if trait.offset)
        return max(0, self.slots - FREE_SLOTS - offsets)

    @cached_property
    def penalties(self) -> Counter[Ability]:
        """How many fall on each ability. The first is on Charisma, as is any that is not placed."""
        placed = Counter(self.build.penalties)
        placed[Ability.CHARISMA] += max(0, self.penalties_owed - placed.total())
        return +placed

    def score_after_traits(self, ability: Ability) -> Explained:
        """Return an ability's rolled score with its traits and penalties counted."""
        total = self.racial.total(ability, ("Rolled", self.build.abilities.get(ability, 10)))
        return total.plus(("Extra traits", PENALTY * self.penalties[ability]))

    @cached_property
    def scores(self) -> dict[Ability, Explained]:
        """Each ability at creation, after traits, penalties, Light Body and the witch-mark."""
        traded = {
            Ability.CONSTITUTION: -self.build.light_body,
            Ability.DEXTERITY: self.build.light_body,
        }
        return {
            ability: self.score_after_traits(ability)
            .plus(("Light Body", traded.get(ability, 0)), *self.marked.adjustments(ability))
            .at_least(1)
            for ability in Ability
        }

    @property
    def questions(self) -> list[Question]:
        """The choices that its traits and its witch-mark call for."""
        asked = (
            _question(feature, effect, self.content)
            for feature in self.features
            for effect in feature.effects
        )
        return [question for question in asked if question]

    @property
    def answers(self) -> list[tuple[str, str]]:
        """The prompt and the answer of each question that has been answered."""
        return [
            (prompt, dict(options).get(answer, self.build.spelt(answer)))
            for key, prompt, options in self.questions
            if (answer := self.build.picks.get(key))
        ]

    @property
    def grants(self) -> list[tuple[str, str, Grant]]:
        """Each free rank's source and skill key, leaving out those whose subject is still open."""
        keys = {feature.name: feature.key for feature in self.features}
        found = []
        for source, grant in (self.racial + self.marked).of(Grant):
            if not _skill_lacking_a_subject(grant, self.content):
                found.append((source, grant.skill, grant))
            elif subject := self.build.picks.get(keys[source]):
                found.append((source, f"{grant.skill}:{subject}", grant))
        return found


def _question(feature: Feature, effect: Effect, content: Content) -> Question | None:
    """Return the question that this effect of a trait or a mark asks, if it asks one."""
    if isinstance(effect, Pick):
        options = [(option.key, option.name) for option in effect.options]
        return effect.key, f"{feature.name}: {effect.prompt}", options
    if isinstance(effect, Grant) and (skill := _skill_lacking_a_subject(effect, content)):
        options = [(subject, titled(subject)) for subject in skill.specialities or ()]
        return feature.key, f"{feature.name}: which {skill.name}?", options
    return None


def _skill_lacking_a_subject(grant: Grant, content: Content) -> Skill | None:
    """Return the skill that is granted, if the player has to name its subject."""
    skill = content.skills.get(grant.skill)
    return skill if skill and skill.specialities is not None else None
