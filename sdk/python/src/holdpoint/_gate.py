import math
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, Self
from uuid import uuid4

from ._connection import Connection
from ._errors import HoldpointError
from ._escalations import is_waiting, path_of, settled, try_acknowledge
from ._json import present
from ._keys import Keyed, KeySeries, send_keyed
from .api_types import Escalation, GateReply

Recheck = Callable[[Any], Any] | None
CostOf = Callable[[Any], float | None] | None
"""What a call costs with a reviewer's edited arguments."""


@dataclass
class Ruling:
    """With `go`, the call may run once its approval, if it has one, is redeemed."""

    status: Literal["go", "pending", "refused"]
    message: str
    escalation: Escalation | None
    arguments: Any = None


def final_arguments(escalation: Escalation) -> Any:
    decision = escalation["decision"]
    if decision and decision["verdict"] == "edit":
        return decision["arguments"]
    return escalation["action"]["arguments"]


def verdict_of(escalation: Escalation | None) -> str | None:
    decision = escalation["decision"] if escalation else None
    return decision["verdict"] if decision else None


def ruling_on(escalation: Escalation) -> Ruling:
    if is_waiting(escalation):
        return Ruling("pending", escalation["message"], escalation)
    is_unused = not escalation["redeemedAt"] and not escalation["result"]
    is_usable = is_unused and verdict_of(escalation) in ("approve", "edit")
    return Ruling("go" if is_usable else "refused", escalation["message"], escalation)


async def redeem(
    connection: Connection, escalation: Escalation, recheck: Recheck, cost_of: CostOf = None
) -> Ruling:
    """Re-checks and redeems. Raises `agent_suspended` while the agent is."""
    if escalation.get("preconditions") and not recheck:
        raise TypeError("This approval has preconditions, so it needs `recheck` to run.")
    id = escalation["id"]
    holds = not recheck or await connection.io.call(recheck, final_arguments(escalation))
    try:
        if not holds:
            return ruling_on(await connection.send(path_of(id, "result"), {"status": "stale"}))
        is_edited = verdict_of(escalation) == "edit"
        cost = cost_of(final_arguments(escalation)) if cost_of and is_edited else None
        body = present(holder=str(uuid4()), preconditionsHold=True, cost=cost)
        # Shielded: a reply that no one reads would use the approval up.
        call = await connection.io.shield(connection.send(path_of(id, "redeem"), body))
    except HoldpointError as error:
        if error.code == "invalid_input":
            # The cost of an edit is missing or unusable. The approval is not used up.
            return Ruling("refused", f"The call did not run. {error.message}", escalation)
        if error.code not in ("already_redeemed", "approval_void", "not_approved"):
            raise
        message = error.escalation["message"] if error.escalation else error.message
        return Ruling("refused", message, error.escalation or escalation)
    return replace(ruling_on(escalation), arguments=call["arguments"])


@dataclass
class Passage:
    """One call's way through the gate: `begin`, `decide`, then `clear`."""

    connection: Connection
    keyed: Keyed
    deadline: float

    @classmethod
    async def begin(
        cls,
        connection: Connection,
        request: Mapping[str, Any],
        wait: float = math.inf,
        series: KeySeries | None = None,
        check_first: bool = False,
    ) -> Self:
        tool = request["action"]["tool"]
        keyed = await send_keyed(connection, "/gate", request, tool, series, check_first)
        return cls(connection, keyed, time.monotonic() + wait)

    async def decide(self) -> Ruling:
        reply: GateReply = self.keyed.reply
        if reply["result"] == "allow":
            return Ruling("go", reply["message"], None, self.keyed.request["action"]["arguments"])
        if reply["result"] != "escalated" or not reply["escalation"]:
            return Ruling("refused", reply["message"], reply["escalation"])
        latest = await settled(
            self.connection, reply["escalation"], self.deadline - time.monotonic()
        )
        if latest["kind"] != "alert" or latest["status"] == "pending":
            return ruling_on(latest)
        # A suspension has ended, and the call is gated afresh.
        await try_acknowledge(self.connection, latest)
        return await self.decide_again()

    async def clear(
        self, ruling: Ruling, recheck: Recheck = None, cost_of: CostOf = None
    ) -> Ruling:
        if ruling.status == "go" and ruling.escalation:
            try:
                ruling = await redeem(self.connection, ruling.escalation, recheck, cost_of)
            except HoldpointError as error:
                if error.code != "agent_suspended":
                    raise
                return await self.clear(await self.decide_again(), recheck, cost_of)
        if ruling.status != "pending":
            self.keyed.finish()
        return ruling

    async def decide_again(self) -> Ruling:
        await self.keyed.send()
        return await self.decide()


async def clear_call(
    connection: Connection,
    request: Mapping[str, Any],
    wait: float,
    recheck: Recheck,
    cost_of: CostOf,
) -> Ruling:
    passage = await Passage.begin(connection, request, wait)
    try:
        return await passage.clear(await passage.decide(), recheck, cost_of)
    finally:
        passage.keyed.release()
