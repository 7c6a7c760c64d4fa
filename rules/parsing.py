"""Reading JSON from outside into typed values, with faults that a person can act on."""

from typing import Annotated, Any, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainSerializer,
    StringConstraints,
    ValidationError,
)

from rules import money
from rules.errors import Fault, Invalid

Json = dict[str, Any]

PRINTABLE = r"^[^\x00-\x08\x0b-\x1f]*$"

AnyCase = BeforeValidator(
    lambda value: " ".join(value.lower().split()) if isinstance(value, str) else value
)
Key = Annotated[str, StringConstraints(max_length=80, pattern=PRINTABLE), AnyCase]
Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=80, pattern=PRINTABLE)]
Money = Annotated[
    int, BeforeValidator(lambda value: money.parse(str(value))), PlainSerializer(money.decimal)
]

MESSAGES = {
    "missing": "This is required",
    "extra_forbidden": "There is no such field",
    "string_pattern_mismatch": "Control characters are not allowed",
    "model_type": "Expected an object",
}


class Document(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, serialize_by_alias=True)

    def as_json(self) -> Json:
        return self.model_dump(mode="json")


D = TypeVar("D", bound=Document)


def parse(kind: type[D], data: object) -> D:
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        faults = []
        for found in error.errors()[:20]:
            path = [str(step)[:80] for step in found["loc"] if step != "[key]"]
            message = MESSAGES.get(found["type"], found["msg"].removeprefix("Value error, "))
            where = f"{' › '.join(path).replace('_', ' ').capitalize()}: " if path else ""
            faults.append(Fault(path[0] if path else "", f"{where}{message.rstrip('.')}."))
        raise Invalid(*faults) from None
