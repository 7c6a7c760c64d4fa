"""What the GM decides for a campaign: the budgets, and what is banned or required (N7)."""

from typing import Annotated

from pydantic import AfterValidator, Field, field_validator

from rules.nameless.catalogues import Content
from rules.nameless.endowments import OBJECT
from rules.parsing import Document, Key, Whole

Keys = Annotated[list[Key], Field(max_length=100), AfterValidator(lambda keys: sorted({*keys}))]


class Terms(Document):
    """The options that a character was made under."""

    quality_points: Annotated[Whole, Field(ge=6, le=200)] = 17
    development_points: Annotated[Whole, Field(ge=0, le=10_000)] = 20
    required: Keys = []
    required_are_free: bool = False


class Options(Terms):
    """A campaign's options as they are stored. Read new ones with `checked_options`."""

    banned: Keys = []


def checked_options(content: Content) -> type[Options]:
    """Return a type of `Options` that refuses keys that are unknown or rule each other out."""

    class CheckedOptions(Options):
        @field_validator("required", "banned")
        @classmethod
        def _require_known(cls, keys: list[str]) -> list[str]:
            for key in keys:
                if not any(key in catalogue for catalogue in content.bannable):
                    raise ValueError(
                        f"There is no hose, skill, ability or endowment called “{key}”"
                    )
            return keys

        def model_post_init(self, context: object) -> None:
            for key in {*self.banned} & {*self.required}:
                raise ValueError(f"{content.picks[key].name} cannot be both banned and required")
            for key in self.required:
                entry = content.picks[key]
                for barred in {*getattr(entry, "excludes", ())} & {*self.required}:
                    other = content.picks[barred]
                    raise ValueError(f"{entry.name} and {other.name} rule each other out")
            if OBJECT in self.required:
                raise ValueError("An Object is a way of paying, and cannot be required")

    return CheckedOptions
