"""LangGraph's interrupts, answered from the console."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from ._connection import Connection
from ._interrupts import Ask, CallAsk, read_interrupt
from ._io import deferring_cancellation, finish
from ._keys import KeySeries
from ._parked import ParkedCall, ParkedQuestion, interrupts_of, messages_of
from .api_types import RaiseRequest
from .async_client import AsyncHoldpoint
from .client import Holdpoint

State = TypeVar("State")
FreeText = bool | Callable[[Any], bool]


def _find_call_ids(state: object, asks: list[Ask]) -> None:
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
    free_text: FreeText,
) -> State:
    evidence = {**(details or {}), "run": {"id": run}}
    takes_text = free_text if callable(free_text) else lambda _: free_text
    # Never from get_state, which goes on listing interrupts that were answered.
    while interrupts := interrupts_of(state):
        readings = {
            one.id: read_interrupt(one.value, getattr(one, "response_schema", None), takes_text)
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
            try:
                state = await connection.io.call(resume, values)
            except Exception as error:
                # There is no telling which calls ran, and the console says "outcome unknown".
                # But an answer that the interrupt's schema refused is spent, to be asked again.
                if type(error).__name__ == "ValidationError":
                    for one in everything:
                        if isinstance(one, ParkedQuestion):
                            await one.conclude(state)
                raise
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
    free_text: FreeText = False,
) -> State:
    """Puts the interrupts in a graph's result to the console and resumes it, until it ends.

    `run` is the thread's id, and `resume` invokes the graph with `Command(resume=...)`. After a
    restart, pass the result of invoking the thread with None.

    `free_text` says which of the graph's own interrupts, of those with no `response_schema`, take
    the reply as a string. A refusal is a string too, so never set it where truth is tested.
    """
    return finish(_resolve(holdpoint.connection, result, run, resume, details, free_text))


async def aresolve_interrupts(
    holdpoint: AsyncHoldpoint,
    result: State,
    *,
    run: str,
    resume: Callable[[dict[str, Any]], Awaitable[State]],
    details: RaiseRequest | None = None,
    free_text: FreeText = False,
) -> State:
    """`resolve_interrupts`, for `ainvoke`."""
    return await _resolve(holdpoint.connection, result, run, resume, details, free_text)
