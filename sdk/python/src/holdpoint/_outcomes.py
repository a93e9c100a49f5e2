import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from ._connection import LONGEST_WAIT_SECONDS, Connection, log
from ._escalations import acknowledge, being_handled
from .api_types import Escalation, EscalationPage

LOOK_AGAIN_SECONDS = 1
LONGEST_RETRY_SECONDS = 300

Handler = Callable[[Escalation], object]


@dataclass
class _Failure:
    pause: float
    retry_at: float


async def _handle(
    connection: Connection, handler: Handler, escalation: Escalation, earlier: _Failure | None
) -> _Failure | None:
    if earlier and time.monotonic() < earlier.retry_at:
        return earlier
    being_handled.add(escalation["id"])
    try:
        await connection.io.call(handler, escalation)
        await acknowledge(connection, escalation["id"])
    except Exception:
        log.exception("The outcome of %s will be handed over again.", escalation["id"])
        pause = min(earlier.pause * 2, LONGEST_RETRY_SECONDS) if earlier else LOOK_AGAIN_SECONDS
        return _Failure(pause, time.monotonic() + pause)
    finally:
        being_handled.discard(escalation["id"])
    return None


async def handle_outcomes(
    connection: Connection, handler: Handler, run: str | None, until: Callable[[], bool] | None
) -> None:
    failures: dict[str, _Failure] = {}
    still_failing: dict[str, _Failure] = {}
    cursor = None
    while not (until and until()):
        if failures and not cursor:
            # While one is unacknowledged, the server replies at once.
            await connection.io.sleep(LOOK_AGAIN_SECONDS)
        wait = 0 if cursor else LONGEST_WAIT_SECONDS
        page: EscalationPage = await connection.send(
            "/outcomes", wait=wait, patience=math.inf, run=run, cursor=cursor
        )
        for escalation in page["items"]:
            id = escalation["id"]
            if failure := await _handle(connection, handler, escalation, failures.get(id)):
                still_failing[id] = failure
        if not (cursor := page["next"]):
            failures, still_failing = still_failing, {}
