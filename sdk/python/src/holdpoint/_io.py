"""The SDK's logic is written once, as coroutines over one of these two.

Under BlockingIO nothing ever suspends, so `finish` runs such a coroutine without an event loop.
"""

import asyncio
import inspect
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

import httpx

Value = TypeVar("Value")

_deferred: ContextVar[list[asyncio.CancelledError]] = ContextVar("holdpoint_deferred")


@contextmanager
def deferring_cancellation() -> Iterator[None]:
    """A cancellation that `shield` held back inside this block is raised at its end."""
    deferred: list[asyncio.CancelledError] = []
    token = _deferred.set(deferred)
    try:
        yield
    finally:
        _deferred.reset(token)
        if deferred:
            raise deferred[0]


class BlockingIO:
    def __init__(self, http: httpx.Client) -> None:
        self.http = http

    async def send(self, request: httpx.Request) -> httpx.Response:
        return self.http.send(request, follow_redirects=False)

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)  # noqa: ASYNC251

    async def shield(self, work: Coroutine[Any, Any, Value]) -> Value:
        return await work

    async def call(self, function: Callable[..., Any], *values: Any) -> Any:
        result = function(*values)
        if inspect.iscoroutine(result):
            result.close()
            raise TypeError("An async function needs AsyncHoldpoint.")
        return result


class AsyncIO:
    def __init__(self, http: httpx.AsyncClient) -> None:
        self.http = http

    async def send(self, request: httpx.Request) -> httpx.Response:
        return await self.http.send(request, follow_redirects=False)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def shield(self, work: Coroutine[Any, Any, Value]) -> Value:
        """Sees the work through. If it succeeds, a cancellation waits until its result is used."""
        task = asyncio.create_task(work)
        cancellation = None
        while not task.done():
            try:
                await asyncio.wait([task])
            except asyncio.CancelledError as error:
                cancellation = error
        if cancellation:
            if task.exception():
                raise cancellation
            _deferred.get().append(cancellation)
        return task.result()

    async def call(self, function: Callable[..., Any], *values: Any) -> Any:
        result = function(*values)
        return await result if inspect.isawaitable(result) else result


def finish(work: Coroutine[Any, Any, Value]) -> Value:
    try:
        work.send(None)
    except StopIteration as stop:
        value: Value = stop.value
        return value
    raise RuntimeError("Blocking work tried to suspend.")
