import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypedDict, TypeVar

from ._connection import Connection
from ._escalations import path_of, try_acknowledge
from ._gate import Passage, Recheck, Ruling, redeem, ruling_on
from ._json import dumps, present
from .api_types import Escalation, ResultRequest

LONGEST_DETAIL = 20_000

Value = TypeVar("Value")


@dataclass
class CallOutcome(Generic[Value]):
    status: Literal["ran", "pending", "refused"]
    message: str
    """Ready for the model: why the call did not run, or what the reviewer changed or added."""
    escalation: Escalation | None
    value: Value | None = None


class GateOptions(TypedDict, total=False):
    name: str
    """By default, the function's."""
    details: Callable[[dict[str, Any]], Mapping[str, Any]]
    """From the arguments, anything else the gate takes: key, cost, preconditions, evidence."""
    recheck: Callable[[dict[str, Any]], Any]
    """From the final arguments, whether an approval's preconditions still hold."""
    schema: Mapping[str, Any]
    editable: bool
    wait: float
    """Seconds after which to give up, leaving it pending. By default, as long as it takes."""


def result_of(status: Literal["succeeded", "failed"], detail: object) -> ResultRequest:
    """A tool may return anything, and its result must be reported all the same."""
    try:
        length = len(dumps(detail))
    except (TypeError, ValueError, RecursionError):
        return {"status": status}
    # Not cut short, which could leave half a secret that masking would miss.
    return {
        "status": status,
        "detail": f"{length} characters." if length > LONGEST_DETAIL else detail,
    }


async def conclude(connection: Connection, ruling: Ruling, result: ResultRequest | None) -> None:
    if ruling.status == "go" and ruling.escalation and result:
        await connection.try_send(path_of(ruling.escalation["id"], "result"), result)
    await try_acknowledge(connection, ruling.escalation)


def _remarks_on(escalation: Escalation | None) -> str:
    if not escalation or not (decision := escalation["decision"]):
        return ""
    who, lines = decision["by"]["name"], []
    if decision["verdict"] == "edit":
        lines.append(f"{who} edited the call, so it ran with: {dumps(decision['arguments'])}")
    if decision["note"]:
        lines.append(f"{who} approved it with this note: {decision['note']}")
    return "\n".join(lines)


async def _run(
    connection: Connection, ruling: Ruling, tool: Callable[..., Any]
) -> CallOutcome[Any]:
    if ruling.status != "go":
        await conclude(connection, ruling, None)
        return CallOutcome(ruling.status, ruling.message, ruling.escalation)
    try:
        value = await connection.io.call(lambda: tool(**ruling.arguments))
    except Exception as error:
        await conclude(connection, ruling, result_of("failed", f"{type(error).__name__}: {error}"))
        raise
    if ruling.escalation:
        await conclude(connection, ruling, result_of("succeeded", value))
    return CallOutcome("ran", _remarks_on(ruling.escalation), ruling.escalation, value)


def arguments_of(tool: Callable[..., Any], *given: Any, **named: Any) -> dict[str, Any]:
    """All by name, defaults included, since the reviewer must see what will run."""
    bound = inspect.signature(tool).bind(*given, **named)
    bound.apply_defaults()
    arguments: dict[str, Any] = {}
    for name, value in bound.arguments.items():
        kind = bound.signature.parameters[name].kind
        if kind in (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.VAR_POSITIONAL):
            raise TypeError(f"A gated tool takes its arguments by name, which {name} does not.")
        arguments.update(value if kind is inspect.Parameter.VAR_KEYWORD else {name: value})
    return arguments


def _with_own_types(own: dict[str, Any], approved: dict[str, Any]) -> dict[str, Any]:
    """Where the caller's value is what was approved, it keeps a type that JSON lacks."""
    return {
        name: own[name] if name in own and dumps(own[name]) == dumps(value) else value
        for name, value in approved.items()
    }


async def call(
    connection: Connection, tool: Callable[..., Any], own: dict[str, Any], options: GateOptions
) -> CallOutcome[Any]:
    details = options["details"](own) if "details" in options else {}
    if details.get("preconditions") and "recheck" not in options:
        raise TypeError("A call with preconditions needs `recheck`.")
    action = present(
        tool=options.get("name") or tool.__name__,
        arguments=own,
        schema=options.get("schema"),
        editable=options.get("editable"),
    )
    wait = options.get("wait", float("inf"))
    passage = await Passage.begin(connection, {**details, "action": action}, wait)
    ruling = await passage.clear(await passage.decide(), options.get("recheck"))
    if ruling.escalation and isinstance(ruling.arguments, dict):
        ruling = replace(ruling, arguments=_with_own_types(own, ruling.arguments))
    return await _run(connection, ruling, tool)


async def execute(
    connection: Connection, escalation: Escalation, tool: Callable[..., Any], recheck: Recheck
) -> CallOutcome[Any]:
    ruling = ruling_on(escalation)
    if ruling.status == "go":
        ruling = await redeem(connection, escalation, recheck)
    return await _run(connection, ruling, tool)
