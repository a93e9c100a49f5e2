import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from types import MethodType
from typing import Any, Generic, Literal, TypedDict, TypeVar

from ._connection import Connection
from ._escalations import path_of, try_acknowledge
from ._gate import CostOf, Recheck, Ruling, clear_call, redeem, ruling_on, verdict_of
from ._io import deferring_cancellation
from ._json import dumps, present, with_own_types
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


def bind_method(
    tool: Callable[..., Any], given: tuple[Any, ...]
) -> tuple[Callable[..., Any], tuple[Any, ...]]:
    """A method's instance is not an argument: no reviewer can read it, or may replace it."""
    owner = getattr(tool, "__qualname__", "").rpartition(".")[0]
    is_in_class = owner and not owner.endswith("<locals>")
    first = next(iter(inspect.signature(tool).parameters), None)
    if given and is_in_class and first in ("self", "cls"):
        return MethodType(tool, given[0]), given[1:]
    return tool, given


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
    proposed = dumps(own)

    def cost_of(edited: Any) -> float | None:
        return options["details"](with_own_types(own, edited)).get("cost")

    with deferring_cancellation():
        request = {**details, "action": action}
        ruling = await clear_call(
            connection, request, wait, options.get("recheck"), cost_of if details else None
        )
        if ruling.status == "go":
            # The caller's own values keep their types, unless they changed during the wait.
            is_intact = verdict_of(ruling.escalation) != "edit" and dumps(own) == proposed
            final = own if is_intact else with_own_types(own, ruling.arguments)
            ruling = replace(ruling, arguments=final)
        return await _run(connection, ruling, tool)


async def execute(
    connection: Connection,
    escalation: Escalation,
    tool: Callable[..., Any],
    recheck: Recheck,
    cost_of: CostOf,
) -> CallOutcome[Any]:
    ruling = ruling_on(escalation)
    with deferring_cancellation():
        if ruling.status == "go":
            ruling = await redeem(connection, escalation, recheck, cost_of)
        return await _run(connection, ruling, tool)
