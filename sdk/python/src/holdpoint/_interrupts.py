"""Tells LangChain's two middleware formats and Agent Inbox's from a graph's own questions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from ._gate import Ruling, verdict_of
from ._graph_questions import WORDING_FIELDS, QuestionAsk, read_graph_question
from ._json import ExactFloat, dumps, present, with_own_types
from .api_types import Escalation


@dataclass
class CallAsk:
    request: Mapping[str, Any]
    respond: Callable[[Ruling], object]
    in_messages: bool = False
    call_id: str | None = None


Ask = CallAsk | QuestionAsk


@dataclass
class Reading:
    asks: list[Ask]
    combine: Callable[[list[object]], object]
    """The interrupt's resume value, from a response to each ask."""


def _note_of(escalation: Escalation | None) -> str:
    decision = escalation["decision"] if escalation else None
    return (decision["note"] if decision else None) or ""


def _in_words(name: str, content: object, summary: str | None = None) -> Any:
    return present(title=name, summary=summary, trigger={"source": name, "content": content})


def _storable(value: Any) -> object:
    """A checkpointer cannot store an ExactFloat, so one that a float would round is a Decimal."""
    if isinstance(value, ExactFloat):
        rounded, exact = float(value.text), Decimal(value.text)
        return rounded if Decimal(repr(rounded)) == exact else exact
    if type(value) is dict:
        return {name: _storable(item) for name, item in value.items()}
    return list(map(_storable, value)) if type(value) is list else value


def _approved(proposed: object, ruling: Ruling) -> object:
    return _storable(with_own_types(proposed, ruling.arguments))


def _middleware_ask(call: Mapping[str, Any], allowed: Sequence[str], schema: object = None) -> Ask:
    name, args = call["name"], call["args"]
    # The middleware's own description repeats the arguments, which the console shows better.
    summary = call.get("description", "").split("\n\nTool: ")[0] or None
    if "approve" not in allowed and "edit" not in allowed:
        kind = "respond" if "respond" in allowed else "reject"
        request = _in_words(name, args, summary)
        return QuestionAsk(request, lambda answered: {"type": kind, "message": _note_of(answered)})

    def respond(ruling: Ruling) -> object:
        if ruling.status != "go":
            # Where neither is allowed, the middleware raises, and the tool does not run.
            kind = "respond" if "respond" in allowed and "reject" not in allowed else "reject"
            return {"type": kind, "message": ruling.message}
        if "approve" in allowed and verdict_of(ruling.escalation) != "edit":
            return {"type": "approve"}
        return {"type": "edit", "edited_action": {"name": name, "args": _approved(args, ruling)}}

    action = present(tool=name, arguments=args, editable="edit" in allowed, schema=schema)
    return CallAsk(present(action=action, summary=summary), respond, True, call.get("tool_call_id"))


def _inbox_ask(interrupt: Mapping[str, Any]) -> Ask:
    name, args = interrupt["action_request"]["action"], interrupt["action_request"]["args"]
    allowed = {flag.removeprefix("allow_") for flag, on in interrupt["config"].items() if on}
    summary, ignore = interrupt.get("description"), {"type": "ignore", "args": None}
    if "accept" not in allowed and "edit" not in allowed:
        return QuestionAsk(
            _in_words(name, args, summary),
            lambda answered: (
                {"type": "response", "args": _note_of(answered)} if "respond" in allowed else ignore
            ),
        )

    def respond(ruling: Ruling) -> object:
        if ruling.status == "go":
            is_as_proposed = "accept" in allowed and verdict_of(ruling.escalation) != "edit"
            kind = "accept" if is_as_proposed else "edit"
            return {"type": kind, "args": {"action": name, "args": _approved(args, ruling)}}
        if "respond" in allowed and (_note_of(ruling.escalation) or "ignore" not in allowed):
            return {"type": "response", "args": ruling.message}
        if "ignore" in allowed:
            return ignore
        raise ValueError(f"The interrupt allows no way to refuse {name}. {ruling.message}")

    action = {"tool": name, "arguments": args, "editable": "edit" in allowed}
    return CallAsk(present(action=action, summary=summary), respond)


def _allowed_by(schema: object) -> list[str]:
    """A call in per-call mode lists what it allows only in the schema of its response."""
    text = dumps(schema)
    named = [
        kind for kind in ("approve", "edit", "reject", "respond") if f'"const":"{kind}"' in text
    ]
    return named or ["approve", "reject"]


def _has(value: object, name: str) -> bool:
    return isinstance(value, Mapping) and name in value


def read_interrupt(value: Any, response_schema: Any, takes_text: Callable[[Any], bool]) -> Reading:
    if _has(value, "action_requests"):
        configs = {config["action_name"]: config for config in value["review_configs"]}
        pairs = [(call, configs[call["name"]]) for call in value["action_requests"]]
        asks = [
            _middleware_ask(call, own["allowed_decisions"], own.get("args_schema"))
            for call, own in pairs
        ]
        return Reading(asks, lambda decisions: {"decisions": decisions})
    listed = value if isinstance(value, list) else [value]
    if listed and all(_has(one, "action_request") for one in listed):
        return Reading(list(map(_inbox_ask, listed)), lambda responses: responses)
    # One with a wording is the graph's own, which would take the middleware's rejection for a yes.
    if _has(value, "tool_call_id") and not any(name in value for name in WORDING_FIELDS):
        ask = _middleware_ask(value, _allowed_by(response_schema))
    else:
        ask = read_graph_question(value, response_schema, takes_text(value))
    return Reading([ask], lambda responses: responses[0])
