"""A GM's own rows for the carousing table and for the stories of downtime."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.catalogue import words
from rules.errors import Fault, Invalid
from rules.homebrew.definitions import Definition, Summary, number
from rules.machinations.catalogues import Content
from rules.machinations.downtime.actions import ACTIONS, Grade
from rules.machinations.downtime.stories import STORIES, OwnStory
from rules.machinations.sessions.carousing import LOSSES, Outcome, Row
from rules.money import show
from rules.parsing import AnyCase, Json, Line, Money, Whole
from rules.wording import listed

BLANK = re.compile(r"\{(\w*)\}")
Story = Annotated[
    Summary,
    Field(title="What happened", description="It follows a name: “woke up married to a robot.”"),
]
Sum = Annotated[Money, Field(json_schema_extra={"format": "money"})]


def _as_told(story: str) -> str:
    """Return a story as one sentence that follows a name, or refuse an empty one."""
    if not words(story):
        raise Invalid(Fault("summary", "Say what happened."))
    line = " ".join(story.split())
    return line if line[-1] in '.!?…”"' else f"{line}."


@dataclass(frozen=True)
class _OwnRow(Row):
    outcome: Outcome

    @property
    def facts(self) -> list[str]:
        outcome = self.outcome
        brings = [
            (outcome.hit_points, f"Starts {outcome.hit_points} HP down"),
            (outcome.hangover, "A hangover"),
            (outcome.winnings, f"Wins {show(outcome.winnings)} gp"),
            (outcome.debt, f"Owes {show(outcome.debt)} gp"),
            (outcome.gains, f"Gains {outcome.gains}"),
            (outcome.loses, f"Loses {LOSSES.get(outcome.loses)}"),
            (outcome.enemy, f"A new enemy: {outcome.enemy}"),
        ]
        return super().facts + [said for applies, said in brings if applies]


class OwnCarousingRow(Definition):
    kind = "carousing"
    label = "Carousing result"
    catalogues = ("carousing",)

    summary: Story = ""
    faces: Annotated[
        Whole, number("Faces that it adds to the d100", 1, 100, "The book’s rows have 2 to 8.")
    ] = 4
    hit_points: Annotated[Whole, number("Hit points that it costs", 0, 99)] = 0
    hangover: Annotated[bool, Field(title="It leaves a hangover")] = False
    winnings: Annotated[Sum, Field(title="Winnings")] = 0
    debt: Annotated[Sum, Field(title="A debt")] = 0
    gains: Annotated[Line, Field(title="A thing that they come away with")] = ""
    loses: Annotated[
        Literal["nothing", "clothes", "weapon", "keepsake", "dearest"],
        AnyCase,
        Field(title="What is stolen", json_schema_extra={"labels": {"dearest": "Dearest thing"}}),
    ] = "nothing"
    enemy: Annotated[Line, Field(title="A new enemy", description="Such as “crime lord”.")] = ""

    def entry(self, key: str, content: Content) -> Row:
        story = _as_told(self.summary)
        outcome = Outcome(
            story,
            hook=f"{self.name.rstrip('.')}." if self.debt or self.enemy else "",
            hit_points=self.hit_points,
            hangover=self.hangover,
            winnings=self.winnings,
            debt=self.debt,
            loses="" if self.loses == "nothing" else self.loses,
            gains=self.gains,
            enemy=self.enemy,
        )
        return _OwnRow(key, self.name, story, self.faces, lambda _: outcome, outcome)

    @classmethod
    def copy_of(cls, entry: Row, content: Content) -> Json:
        """Return only its name and faces, since the book's rows roll their own details."""
        return {"name": entry.name, "faces": entry.faces}


class OwnDowntimeStory(Definition):
    kind = "downtime"
    label = "Downtime story"
    catalogues = ("downtime-stories",)

    summary: Story = ""
    action: Annotated[
        str,
        AnyCase,
        Field(
            title="The action",
            description="The story takes its turn with ours, and brings what they do.",
            json_schema_extra={
                "enum": [each.key for each in ACTIONS],
                "labels": {each.key: each.name for each in ACTIONS},
            },
        ),
    ] = "ask-around"
    grade: Annotated[
        Literal["triumph", "success", "failure", "trouble"], AnyCase, Field(title="How it went")
    ] = "success"

    def entry(self, key: str, content: Content) -> OwnStory:
        if not (action := ACTIONS.get(self.action)):
            keys = ", ".join(each.key for each in ACTIONS)
            raise Invalid(Fault("action", f"The action is one of {keys}."))
        if not (ours := STORIES[action.key].get(self.grade)):
            raise Invalid(Fault("grade", f"{action.name} never ends in {self.grade}."))
        story = _as_told(self.summary)
        blanks = sorted({*BLANK.findall(" ".join(ours))})
        if {*BLANK.findall(story)} - {*blanks}:
            allowed = listed(f"{{{each}}}" for each in blanks) if blanks else "none"
            raise Invalid(Fault("summary", f"The blanks that this result can fill are {allowed}."))
        return OwnStory(key, self.name, story, action, Grade(self.grade))
