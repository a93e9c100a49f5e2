import math
import time
from urllib.parse import quote

from ._connection import LONGEST_WAIT_SECONDS, Connection
from ._json import present
from ._keys import send_keyed
from .api_types import Escalation, RaiseRequest

being_handled: set[str] = set()
"""Outcomes that an `on_outcome` handler is at work on. Only its success may acknowledge them."""


def path_of(id: str, verb: str = "") -> str:
    return f"/escalations/{quote(id, safe='')}{verb and '/'}{verb}"


async def escalate(connection: Connection, request: RaiseRequest) -> Escalation:
    raised: Escalation = (await send_keyed(connection, "/escalations", request, "ask")).reply
    return raised


def is_waiting(escalation: Escalation) -> bool:
    """Whether a person has yet to decide it, or to confirm an approval that came from a backup."""
    status = escalation["status"]
    return status == "pending" or (status == "decided" and bool(escalation.get("restoredAt")))


async def wait_for(connection: Connection, id: str, wait: float = math.inf) -> Escalation:
    deadline = time.monotonic() + wait
    while True:
        left = max(0, deadline - time.monotonic())
        escalation: Escalation = await connection.send(
            path_of(id), wait=min(left, LONGEST_WAIT_SECONDS), patience=left if wait else None
        )
        if not is_waiting(escalation) or time.monotonic() >= deadline:
            return escalation


async def settled(connection: Connection, known: Escalation, wait: float = math.inf) -> Escalation:
    """The escalation once it is closed, which it may be already."""
    if not is_waiting(known):
        return known
    if connection.on_pending:
        await connection.io.call(connection.on_pending, known)
    return await wait_for(connection, known["id"], wait) if wait > 0 else known


async def withdraw(connection: Connection, id: str, reason: str | None) -> Escalation:
    withdrawn: Escalation = await connection.send(path_of(id, "withdraw"), present(reason=reason))
    return withdrawn


async def acknowledge(connection: Connection, id: str) -> Escalation:
    acknowledged: Escalation = await connection.send(path_of(id, "ack"), {})
    return acknowledged


async def try_acknowledge(connection: Connection, escalation: Escalation | None) -> None:
    """The caller already holds the outcome. If this fails, it is only delivered once more."""
    if not escalation or escalation["id"] in being_handled or is_waiting(escalation):
        return
    if escalation["closedAt"] and not escalation["acknowledgedAt"]:
        await connection.try_send(path_of(escalation["id"], "ack"), {})
