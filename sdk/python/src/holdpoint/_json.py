"""JSON in which every number keeps its digits."""

import json
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from enum import Enum
from typing import Any, Self
from uuid import UUID


class ExactFloat(float):
    """A float that remembers how it was written, such as 0.10. `Decimal(str(it))` is exact."""

    text: str

    def __new__(cls, text: str) -> Self:
        number = super().__new__(cls, text)
        number.text = str(text)
        return number

    def __repr__(self) -> str:
        return self.text


def _float_from(text: str) -> float:
    number = float(text)
    return number if repr(number) == text else ExactFloat(text)


def loads(text: str | bytes) -> Any:
    return json.loads(text, parse_float=_float_from)


def _simpler(value: object) -> object:
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, UUID):
        return str(value)
    if isinstance(value, Enum):
        return value.value
    if hasattr(value, "model_dump"):
        return value.model_dump()
    raise TypeError(f"A {type(value).__name__} cannot be sent as JSON.")


def dumps(value: object) -> str:
    """The standard encoder refuses a Decimal, and would write an ExactFloat's rounded value."""
    if isinstance(value, ExactFloat | Decimal):
        if not Decimal(str(value)).is_finite():
            raise ValueError(f"JSON cannot hold {value}.")
        return str(value)
    if value is None or isinstance(value, str | int | float):
        return json.dumps(value, allow_nan=False)
    if isinstance(value, Mapping):
        members = (f"{json.dumps(str(name))}:{dumps(item)}" for name, item in value.items())
        return "{" + ",".join(members) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(map(dumps, value)) + "]"
    return dumps(_simpler(value))


def present(**fields: Any) -> Any:
    """The fields that are not None."""
    return {name: value for name, value in fields.items() if value is not None}
