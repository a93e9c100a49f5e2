"""LangGraph's interrupts, answered from the console."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar

from ._connection import Connection
from ._interrupts import Ask, CallAsk, read_interrupt
from ._io import deferring_cancellation, finish
from ._keys import KeySeries
from ._parked import ParkedCall, ParkedQuestion, messages_of
from .api_types import RaiseRequest
from .async_client import AsyncHoldpoint
from .client import Holdpoint

State = TypeVar("State", bound=Mapping[str, Any])


def _find_call_ids(state: Mapping[str, Any], asks: list[Ask]) -> None:
    """A batched interrupt leaves out its calls' ids, but the model's last message has them."""
    made = (getattr(message, "tool_calls", None) for message in messages_of(state))
    unclaimed = list(next(filter(None, made), []))
    for ask in asks:
        if not isinstance(ask, CallAsk) or not ask.in_messages or ask.call_id:
            continue
        action = ask.request["action"]
        for call in unclaimed:
            if (call["name"], call["args"]) == (action["tool"], action["arguments"]):
                ask.call_id = call["id"]
                unclaimed.remove(call)
                break


async def _resolve(
    connection: Connection,
    state: State,
    run: str,
    resume: Callable[..., Any],
    details: RaiseRequest | None,
) -> State:
    evidence = {**(details or {}), "run": {"id": run}}
    # Never from get_state, which goes on listing interrupts that were answered.
    while interrupts := state.get("__interrupt__"):
        readings = {
            one.id: read_interrupt(one.value, getattr(one, "response_schema", None))
            for one in interrupts
        }
        parked: dict[str, list[ParkedCall | ParkedQuestion]] = {id: [] for id in readings}
        for id, reading in readings.items():
            _find_call_ids(state, reading.asks)
            for number, ask in enumerate(reading.asks, 1):
                one = (
                    ParkedCall(connection, ask)
                    if isinstance(ask, CallAsk)
                    else ParkedQuestion(connection, ask)
                )
                own_id = f"{id}.{number}" if len(reading.asks) > 1 else id
                await one.begin(evidence, KeySeries(f"{run}/{own_id}"))
                parked[id].append(one)
        everything = [one for group in parked.values() for one in group]
        # Nothing is redeemed until all are decided, or a process killed meanwhile would use it up.
        for one in everything:
            await one.decide()
        with deferring_cancellation():
            # By id: a bare value would answer every interrupt at once.
            values = {}
            for id, reading in readings.items():
                values[id] = reading.combine([await one.take() for one in parked[id]])
            # If this raises, there is no telling what ran, and the console says "outcome unknown".
            state = await connection.io.call(resume, values)
            for one in everything:
                await one.conclude(state)
    return state


def resolve_interrupts(
    holdpoint: Holdpoint,
    result: State,
    *,
    run: str,
    resume: Callable[[dict[str, Any]], State],
    details: RaiseRequest | None = None,
) -> State:
    """Puts the interrupts in a graph's result to the console and resumes it, until it ends.

    `run` is the thread's id, and `resume` invokes the graph with `Command(resume=...)`. After a
    restart, pass the result of invoking the thread with None.
    """
    return finish(_resolve(holdpoint.connection, result, run, resume, details))


async def aresolve_interrupts(
    holdpoint: AsyncHoldpoint,
    result: State,
    *,
    run: str,
    resume: Callable[[dict[str, Any]], Awaitable[State]],
    details: RaiseRequest | None = None,
) -> State:
    """`resolve_interrupts`, for `ainvoke`."""
    return await _resolve(holdpoint.connection, result, run, resume, details)
