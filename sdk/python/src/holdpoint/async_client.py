import functools
import math
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, ParamSpec, Self, TypeVar, Unpack

import httpx

from . import _ask, _call, _escalations, _outcomes, _runs
from ._ask import Choice, Reply
from ._call import CallOutcome, GateOptions
from ._connection import LIMITS, Connection, Settings
from ._gate import CostOf, Recheck
from ._io import AsyncIO
from ._runs import RunEnd, RunEvidence
from .api_types import Escalation, Guidance, Question, RaiseRequest

Parameters = ParamSpec("Parameters")
Value = TypeVar("Value")
Choices = list[Choice] | None
Tool = Callable[Parameters, Awaitable[Value]]
Gated = Callable[Parameters, Coroutine[Any, Any, CallOutcome[Value]]]


class AsyncHoldpoint:
    """`Holdpoint` for asyncio. Its methods mean the same, and their callbacks may be async."""

    def __init__(
        self, *, http: httpx.AsyncClient | None = None, **settings: Unpack[Settings]
    ) -> None:
        self._http = http or httpx.AsyncClient(limits=LIMITS)
        self.connection = Connection(AsyncIO(self._http), settings)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.aclose()

    async def escalate(self, **request: Unpack[RaiseRequest]) -> Escalation:
        return await _escalations.escalate(self.connection, request)

    async def ask(
        self,
        *,
        first: Callable[[list[Question]], Choices | Awaitable[Choices]] | None = None,
        wait: float = math.inf,
        **request: Unpack[RaiseRequest],
    ) -> Reply:
        return await _ask.ask(self.connection, request, first, wait)

    async def wait(self, id: str, wait: float = math.inf) -> Escalation:
        return await _escalations.wait_for(self.connection, id, wait)

    async def acknowledge(self, id: str) -> Escalation:
        return await _escalations.acknowledge(self.connection, id)

    async def withdraw(self, id: str, reason: str | None = None) -> Escalation:
        return await _escalations.withdraw(self.connection, id, reason)

    async def on_outcome(
        self,
        handler: _outcomes.Handler,
        *,
        run: str | None = None,
        until: Callable[[], bool] | None = None,
    ) -> None:
        await _outcomes.handle_outcomes(self.connection, handler, run, until)

    def gated(
        self, **options: Unpack[GateOptions]
    ) -> Callable[[Tool[Parameters, Value]], Gated[Parameters, Value]]:
        def decorate(tool: Tool[Parameters, Value]) -> Gated[Parameters, Value]:
            @functools.wraps(tool)
            async def gated(
                *given: Parameters.args, **named: Parameters.kwargs
            ) -> CallOutcome[Value]:
                bound, rest = _call.bind_method(tool, given)
                arguments = _call.arguments_of(bound, *rest, **named)
                return await _call.call(self.connection, bound, arguments, options)

            return gated

        return decorate

    async def execute(
        self,
        escalation: Escalation,
        tool: Callable[..., Awaitable[Value]],
        *,
        recheck: Recheck = None,
        cost_of: CostOf = None,
    ) -> CallOutcome[Value]:
        return await _call.execute(self.connection, escalation, tool, recheck, cost_of)

    @asynccontextmanager
    async def run(self, id: str, **evidence: Unpack[RunEvidence]) -> AsyncIterator[RunEnd]:
        await _runs.start_run(self.connection, id)
        end = RunEnd()
        try:
            with _runs.inside_run(self.connection, id, evidence, end):
                yield end
        finally:
            await _runs.end_run(self.connection, id, end)

    async def guidance(self) -> Guidance:
        guidance: Guidance = await self.connection.send("/guidance")
        return guidance
