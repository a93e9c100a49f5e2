"""Interrupts that are a graph's own questions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ._ask import words_of
from ._json import present
from ._typed_answers import UNUSABLE, Accepted, Choice, Schema, choice_for, form_for, single_form
from .api_types import Escalation

WORDING_FIELDS = ("question", "message", "prompt", "instruction")
_USUAL_WORDING = "How should the graph go on?"


@dataclass
class QuestionAsk:
    request: Mapping[str, Any]
    respond: Callable[[Escalation], object]
    """The resume value, or UNUSABLE."""


def _is_wording(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())


def _read_choice(option: object) -> Choice:
    if not isinstance(option, Mapping) or not isinstance(option.get("label"), str):
        return choice_for(option)
    label = option["label"]
    return Choice(
        label, option.get("value", label), option.get("description"), option.get("preview")
    )


def _split_value(value: Any) -> tuple[str, dict[str, Any]]:
    """The wording, and whatever else the interrupt holds."""
    if _is_wording(value):
        return value, {}
    rest = dict(value) if isinstance(value, Mapping) else {"value": value}
    field = next((name for name in WORDING_FIELDS if _is_wording(rest.get(name))), None)
    return rest.pop(field) if field else _USUAL_WORDING, rest


def _whole_answers(answered: Escalation) -> object:
    answers = answered["decision"]["answers"] if answered["decision"] else None
    return answers if answers and all(map(words_of, answers)) else UNUSABLE


def read_graph_question(value: Any, schema: Schema | None, takes_text: bool) -> QuestionAsk:
    """Unless the graph says that it takes words, it gets True or False.

    `if interrupt(...)` would take any words for a yes.
    """
    if isinstance(value, Mapping) and "questions" in value:
        return QuestionAsk(value, _whole_answers)
    text, rest = _split_value(value)
    if schema is None and isinstance(rest.get("options"), list | tuple) and rest["options"]:
        choices = list(map(_read_choice, rest.pop("options")))
        form = single_form(text, Accepted(choices, {"string"} if takes_text else set()), {})
    else:
        usual = {"type": "string" if takes_text else "boolean"}
        form = form_for(text, usual if schema is None else schema)

    def respond(answered: Escalation) -> object:
        decision = answered["decision"]
        if not decision or decision["assumptionWrong"] or not decision["answers"]:
            return UNUSABLE
        return form.read(decision["answers"])

    # As an action, not as evidence: an answer must cover these details and no others.
    action = {"tool": "interrupt", "arguments": rest, "editable": False} if rest else None
    return QuestionAsk(present(kind="question", questions=form.questions, action=action), respond)
