"""Carries a Promptise runtime's escalations to a console that its webhook cannot reach."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from types import TracebackType
from typing import Protocol, Self

import httpx

EVENT_TYPE = "holdpoint"

_LONGEST_PAUSE_SECONDS = 30.0
_FLUSH_SECONDS = 10.0
_log = logging.getLogger("holdpoint")


class BusEvent(Protocol):
    @property
    def data(self) -> dict[str, object]: ...


Handler = Callable[[BusEvent], Awaitable[None]]


class EventBus(Protocol):
    """As much of Promptise's event bus as the relay uses."""

    async def subscribe(self, event_type: str, handler: Handler) -> None: ...

    async def unsubscribe(self, event_type: str, handler: Handler) -> None: ...


class Relay:
    """While open, posts each event of that type to the hook's address, in order.

    Promptise suspends a process only once its handlers return, so events queue here, and are
    retried for as long as the console is away.
    """

    def __init__(self, bus: EventBus, hook_url: str, event_type: str = EVENT_TYPE) -> None:
        if httpx.URL(hook_url).scheme not in ("http", "https"):
            raise ValueError("hook_url must be the hook's whole http or https address.")
        self._bus = bus
        self._hook_url = hook_url
        self._event_type = event_type
        self._queue: asyncio.Queue[dict[str, object]] = asyncio.Queue()

    async def __aenter__(self) -> Self:
        self._worker = asyncio.create_task(self._work())
        await self._bus.subscribe(self._event_type, self._hear)
        return self

    async def __aexit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        await self._bus.unsubscribe(self._event_type, self._hear)
        try:
            await asyncio.wait_for(self._queue.join(), _FLUSH_SECONDS)
        except TimeoutError:
            _log.error("The relay closed before Holdpoint had taken every escalation.")
        finally:
            self._worker.cancel()
            await asyncio.wait([self._worker])

    async def _hear(self, event: BusEvent) -> None:
        self._queue.put_nowait(event.data)

    async def _work(self) -> None:
        async with httpx.AsyncClient(timeout=30) as client:
            while True:
                payload = await self._queue.get()
                try:
                    await self._deliver(client, payload)
                except (TypeError, ValueError):
                    _log.exception("An escalation is not JSON, and was not sent to Holdpoint.")
                self._queue.task_done()

    async def _deliver(self, client: httpx.AsyncClient, payload: dict[str, object]) -> None:
        pause = 0.5
        while True:
            try:
                reply = await client.post(self._hook_url, json=payload)
            except httpx.TransportError as error:
                reason = type(error).__name__
            else:
                if reply.is_success:
                    return
                if reply.status_code != 429 and not reply.is_server_error:
                    _log.error(
                        "Holdpoint refused an escalation: %s %s", reply.status_code, reply.text
                    )
                    return
                reason = f"HTTP {reply.status_code}"
            _log.warning("Holdpoint did not take an escalation (%s). Trying again.", reason)
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)
