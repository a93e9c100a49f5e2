"""Questions for a JSON Schema, and the value that their answers stand for."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ._json import dumps, present
from .api_types import Answer

Schema = Mapping[str, Any]

UNUSABLE = object()
"""Stands for an answer that the graph could not take for what the person meant."""

_LEFT_OUT = object()
_LEAVE_OUT = "Leave it out"
_MOST_OPTIONS = 25
_MOST_QUESTIONS = 10
# "No, not today", but not "No problem".
_PLAIN_NO = re.compile(r"no\s*([,.!;:]|$)", re.IGNORECASE)
_JSON_TYPES = {int: {"integer", "number"}, float: {"number"}, list: {"array"}, dict: {"object"}}


@dataclass
class Choice:
    label: str
    value: object
    description: str | None = None
    preview: str | None = None


@dataclass
class Accepted:
    """What a graph takes for one question: one of the choices, or own words of one of the types."""

    choices: list[Choice]
    types: set[str]


@dataclass
class Form:
    questions: list[Any]
    read: Callable[[Sequence[Answer]], object]


def choice_for(value: object) -> Choice:
    if isinstance(value, bool):
        return Choice("Yes" if value else "No", value)
    return Choice(value if isinstance(value, str) and value.strip() else dumps(value), value)


def _list_alternatives(schema: Schema, root: Schema) -> list[Schema]:
    if defined := root.get("$defs", {}).get(schema.get("$ref", "").removeprefix("#/$defs/")):
        return _list_alternatives(defined, root)
    if listed := schema.get("anyOf") or schema.get("oneOf"):
        return [each for one in listed for each in _list_alternatives(one, root)]
    if isinstance(schema.get("type"), list) and "enum" not in schema:
        return [{"type": name} for name in schema["type"]]
    return [schema]


def _list_values(schema: Schema) -> list[object]:
    if "const" in schema:
        return [schema["const"]]
    return schema.get("enum") or ([True, False] if schema.get("type") == "boolean" else [])


def _read_accepted(schema: Schema, root: Schema) -> Accepted:
    """A schema that says nothing of the type gets a yes or a no, which no graph can mistake."""
    alternatives = _list_alternatives(schema, root)
    values = [value for one in alternatives for value in _list_values(one)]
    types = {one.get("type", "null") for one in alternatives if not _list_values(one)} - {"null"}
    return Accepted(list(map(choice_for, values if values or types else [True, False])), types)


def _parse_typed(text: str, types: set[str]) -> object:
    try:
        value = json.loads(text, parse_constant=str)
    except ValueError:
        value = text
    if types & _JSON_TYPES.get(type(value), set()):
        return value
    return text if "string" in types else UNUSABLE


def _read_answer(accepted: Accepted, answer: Answer) -> object:
    text = (answer["text"] or "").strip()
    named = answer["selected"][0] if answer["selected"] else text
    fitting = [one for one in accepted.choices if one.label.lower() == named.lower()]
    chosen = min(fitting, key=lambda one: one.label != named, default=None)
    if answer["selected"]:
        # Words beside an option may be a condition, which the graph would never hear.
        return chosen.value if chosen and (not text or chosen.value is False) else UNUSABLE
    if chosen:
        return chosen.value
    if _PLAIN_NO.match(text) and any(one.value is False for one in accepted.choices):
        return False
    return _parse_typed(text, accepted.types) if text else UNUSABLE


def _write_option(choice: Choice) -> object:
    shown = present(label=choice.label, description=choice.description, preview=choice.preview)
    # The reviewer needs to see a value only where the label does not stand for it.
    is_plain = choice.value is _LEFT_OUT or choice_for(choice.value).label == choice.label
    return shown if is_plain else {**shown, "value": choice.value}


def _write_question(text: str, accepted: Accepted, schema: Schema) -> object:
    lines, options = [text], list(map(_write_option, accepted.choices))
    if len(options) > _MOST_OPTIONS:
        lines.append("Write one of: " + ", ".join(one.label for one in accepted.choices))
        options = []
    if accepted.types & {"number", "integer"}:
        lines.append("Write a number.")
    if accepted.types & {"object", "array"}:
        lines.append(f"Write JSON that fits this schema: {dumps(schema)}")
    return present(question="\n".join(lines), options=options or None)


def single_form(text: str, accepted: Accepted, schema: Schema) -> Form:
    question = _write_question(text, accepted, schema)
    return Form([question], lambda answers: _read_answer(accepted, answers[0]))


def form_for(text: str, schema: Schema) -> Form:
    """One question, or for an object one for each property."""
    only, *others = _list_alternatives(schema, schema)
    properties = only.get("properties", {})
    if others or not 0 < len(properties) <= _MOST_QUESTIONS:
        return single_form(text, _read_accepted(schema, schema), schema)
    fields: dict[str, Form] = {}
    for name, own in properties.items():
        accepted = _read_accepted(own, schema)
        if name not in only.get("required", []):
            accepted.choices.append(Choice(_LEAVE_OUT, _LEFT_OUT))
        elif any(one.get("type") == "null" for one in _list_alternatives(own, schema)):
            accepted.choices.append(Choice(_LEAVE_OUT, None))
        label = f"{name}: {own['description']}" if own.get("description") else name
        whole = {**own, **present(**{"$defs": schema.get("$defs")})}
        fields[name] = single_form(f"{text} ({label})", accepted, whole)

    def read(answers: Sequence[Answer]) -> object:
        pairs = zip(fields.items(), answers, strict=True)
        values = {name: form.read([answer]) for (name, form), answer in pairs}
        if any(value is UNUSABLE for value in values.values()):
            return UNUSABLE
        return {name: value for name, value in values.items() if value is not _LEFT_OUT}

    return Form([form.questions[0] for form in fields.values()], read)
