from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypedDict

from ._connection import Connection
from ._errors import HoldpointError
from ._escalations import settled, try_acknowledge
from ._json import present
from ._keys import KeySeries, RunContext, current_run
from .api_types import GateReply, Trigger


class RunEvidence(TypedDict, total=False):
    goal: str
    trigger: Trigger
    labels: dict[str, str]


@dataclass
class RunEnd:
    """Filled in during a run, and reported when it ends."""

    reply: object = None
    error: object = None
    confidence: float | None = None
    reasoning: str | None = None


async def start_run(connection: Connection, id: str) -> None:
    while True:
        reply: GateReply = await connection.send("/runs", {"id": id, "event": "start"})
        if reply["result"] == "allow":
            return
        if reply["result"] != "escalated" or not reply["escalation"]:
            raise HoldpointError("denied", reply["message"], reply["escalation"])
        await try_acknowledge(connection, await settled(connection, reply["escalation"]))


async def end_run(connection: Connection, id: str, end: RunEnd) -> None:
    await connection.try_send("/runs", present(**vars(end), id=id, event="end"))


@contextmanager
def inside_run(
    connection: Connection, id: str, evidence: RunEvidence, end: RunEnd
) -> Iterator[None]:
    token = current_run.set(RunContext(connection, KeySeries(id), {**evidence, "run": {"id": id}}))
    try:
        yield
    except Exception as error:
        end.error = end.error or f"{type(error).__name__}: {error}"
        raise
    finally:
        current_run.reset(token)
