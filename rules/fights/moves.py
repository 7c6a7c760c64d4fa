"""Something that can be done, with the questions that it asks. Pages and the API both read this."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

from pydantic import Field, create_model

from rules.errors import Fault, Invalid, refuse
from rules.explained import Explained
from rules.parsing import Document, Json, Line, Whole, folded, parse


class Option(NamedTuple):
    key: str
    label: str
    value: Any
    section: str = ""


def named(labels: Mapping[str, str]) -> list[Option]:
    return [Option(key, label, key) for key, label in labels.items()]


@dataclass
class Ask:
    """A line of text, unless a subclass says otherwise."""

    name: str
    label: str
    _: KW_ONLY
    initial: Any = ""
    help: str = ""
    rare: bool = False
    """It is folded away."""
    sticky: bool = False
    """The last answer is offered again."""
    follows: str = ""
    """The name of another question. When that one's answer changes, this one starts afresh."""

    @property
    def shape(self) -> Any:
        return Line

    def read(self, answer: Any) -> Any:
        return answer

    def kept(self, value: Any) -> str:
        """What to `recall` it by."""
        return str(value)

    def recall(self, answer: str) -> None:
        self.initial = answer


@dataclass
class Tick(Ask):
    _: KW_ONLY
    initial: Any = False

    @property
    def shape(self) -> Any:
        return bool


@dataclass
class Number(Ask):
    least: int
    most: int
    _: KW_ONLY
    initial: Any = 0

    @property
    def shape(self) -> Any:
        return Annotated[Whole, Field(ge=self.least, le=self.most)]

    def recall(self, answer: str) -> None:
        self.initial = int(answer)


@dataclass
class Choice(Ask):
    """Without an `initial`, it starts at the first option."""

    options: Sequence[Option]

    def __post_init__(self) -> None:
        if self.initial == "" and self.options:
            self.initial = self.options[0].key

    @property
    def shape(self) -> Any:
        return Line | Whole

    def read(self, answer: Any) -> Any:
        for option in self.options:
            if folded(option.key) == folded(str(answer)):
                return option.value
        raise Invalid(Fault(self.name, f"{self.label}: that is not on offer now. Choose again."))

    def kept(self, value: Any) -> str:
        return next(option.key for option in self.options if option.value is value)

    def recall(self, answer: str) -> None:
        if any(option.key == answer for option in self.options):
            self.initial = answer


@dataclass
class Several(Choice):
    _: KW_ONLY
    initial: Any = ()
    required: bool = False

    @property
    def shape(self) -> Any:
        return Annotated[list[Line | Whole], Field(max_length=200)]

    def read(self, answer: Any) -> Any:
        if self.required and not answer:
            raise Invalid(Fault(self.name, f"{self.label}: choose at least one."))
        return [Choice.read(self, each) for each in dict.fromkeys(map(str, answer))]


def modifier(**looks: Any) -> Number:
    return Number("modifier", "Modifier", -99, 99, **looks)


class Outlook(NamedTuple):
    """What to expect of a roll, before it is made."""

    odds: Fraction | None = None
    totals: Sequence[tuple[str, Explained]] = ()
    notes: Sequence[str] = ()
    problem: str = ""


@dataclass
class Move:
    key: str
    label: str
    do: Callable[..., object]
    """Takes the answers by name, as does `outlook`."""
    asks: Sequence[Ask] = ()
    _: KW_ONLY
    cost: int = 0
    """In actions. With none, it can be done out of turn, unless it is `on_turn`."""
    on_turn: bool = False
    outlook: Callable[..., Outlook] | None = None
    help: str = ""
    urgent: bool = False
    """It is the obvious thing to do next."""
    drastic: bool = False
    """A page asks before it does it."""
    edits: bool = False
    """Its initial values are how things stand, so a page should send only what was altered."""

    @property
    def is_possible(self) -> bool:
        needed = (ask for ask in self.asks if getattr(ask, "required", isinstance(ask, Choice)))
        return all(ask.options for ask in needed if isinstance(ask, Choice))

    def read(self, sent: Json) -> Json:
        """Whatever is left out takes its initial value."""
        fields: Json = {ask.name: (ask.shape, ask.initial) for ask in self.asks}
        typed = parse(_document(fields), sent)
        answers = {}
        faults = []
        for ask in self.asks:
            try:
                answers[ask.name] = ask.read(getattr(typed, ask.name))
            except Invalid as error:
                faults += error.faults
        refuse(faults)
        return answers


def _document(fields: Json) -> type[Document]:
    return create_model("Answers", __base__=Document, **fields) if fields else Document


def only(*asks: Ask | object) -> list[Ask]:
    """For writing `condition and Ask(...)` in a list."""
    return [ask for ask in asks if isinstance(ask, Ask)]


def listed(names: Iterable[object]) -> str:
    *most, last = map(str, names)
    return f"{', '.join(most)} and {last}" if most else last


def worked(total: Explained) -> str:
    """A total with its parts, for the log: `9 (d8 5, Strength +4)`."""
    parts = [f"{label} {n:{'+' * bool(at)}}" for at, (label, n) in enumerate(total.parts)]
    return f"{total.value} ({', '.join(parts)})"
