"""The base of everything that is saved as JSON."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError


class Record(BaseModel):
    """Immutable, so threads can share it. Entries that this version does not know are carried through a save."""

    model_config = ConfigDict(frozen=True, extra="allow", allow_inf_nan=False)

    def changed(self, **fields: Any) -> Self:
        """A validated copy with some fields replaced."""
        return self.model_validate({**dict(self), **fields})


def first_problem(error: ValidationError) -> str:
    """The first fault, with its place in the JSON, as part of a sentence."""
    problem = error.errors()[0]
    message = problem["msg"].removeprefix("Value error, ")
    place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in problem["loc"]).lstrip(".")
    if problem["type"] == "missing":
        return f"{place} is missing"
    message = message[0].lower() + message[1:]
    return f"at {place}, {message}" if place else message
