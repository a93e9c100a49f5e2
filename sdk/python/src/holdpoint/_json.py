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


def dumps(value: object, sort_keys: bool = False) -> str:
    """The standard encoder refuses a Decimal, and would write an ExactFloat's rounded value."""
    if isinstance(value, ExactFloat | Decimal):
        if not Decimal(str(value)).is_finite():
            raise ValueError(f"JSON cannot hold {value}.")
        return str(value)
    if value is None or isinstance(value, str | int | float):
        return json.dumps(value, allow_nan=False)
    if isinstance(value, Mapping):
        members = [f"{json.dumps(str(name))}:{dumps(value[name], sort_keys)}" for name in value]
        return "{" + ",".join(sorted(members) if sort_keys else members) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(dumps(item, sort_keys) for item in value) + "]"
    return dumps(_simpler(value), sort_keys)


def with_own_types(own: Any, approved: Any) -> Any:
    """Where the caller's value is what was approved, it keeps a type that JSON lacks."""
    # The console may return an object's keys in another order.
    if dumps(own, sort_keys=True) == dumps(approved, sort_keys=True):
        return own
    if not isinstance(own, Mapping) or not isinstance(approved, Mapping):
        return approved
    return {
        name: with_own_types(own[name], value) if name in own else value
        for name, value in approved.items()
    }


def present(**fields: Any) -> Any:
    """The fields that are not None."""
    return {name: value for name, value in fields.items() if value is not None}
