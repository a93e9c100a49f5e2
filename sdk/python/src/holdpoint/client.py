import functools
import inspect
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ParamSpec, Self, TypeVar, Unpack

import httpx

from . import _ask, _call, _escalations, _outcomes, _runs
from ._ask import Choice, Reply
from ._call import CallOutcome, GateOptions
from ._connection import LIMITS, Connection, Settings
from ._gate import CostOf, Recheck
from ._io import BlockingIO, finish
from ._runs import RunEnd, RunEvidence
from .api_types import Escalation, Guidance, Question, RaiseRequest

Parameters = ParamSpec("Parameters")
Value = TypeVar("Value")


def _refuse_async(tool: Callable[..., Any]) -> None:
    """Before an approval is used up on it."""
    if inspect.iscoroutinefunction(tool):
        raise TypeError("An async tool needs AsyncHoldpoint.")


class Holdpoint:
    """One agent's line to the console. Threads may share it."""

    def __init__(self, *, http: httpx.Client | None = None, **settings: Unpack[Settings]) -> None:
        self._http = http or httpx.Client(limits=LIMITS)
        self.connection = Connection(BlockingIO(self._http), settings)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._http.close()

    def escalate(self, **request: Unpack[RaiseRequest]) -> Escalation:
        """Raises and returns at once. Collect the outcome with `wait` or `on_outcome`."""
        return finish(_escalations.escalate(self.connection, request))

    def ask(
        self,
        *,
        first: Callable[[list[Question]], list[Choice] | None] | None = None,
        wait: float = math.inf,
        **request: Unpack[RaiseRequest],
    ) -> Reply:
        """Raises, waits for as long as it takes, and acknowledges.

        `first` gets the questions before the console does. It returns a choice for each, or None
        to pass them on. Approvals never go to it.
        """
        return finish(_ask.ask(self.connection, request, first, wait))

    def wait(self, id: str, wait: float = math.inf) -> Escalation:
        """The escalation once it is no longer pending, or as it stands after `wait` seconds."""
        return finish(_escalations.wait_for(self.connection, id, wait))

    def acknowledge(self, id: str) -> Escalation:
        return finish(_escalations.acknowledge(self.connection, id))

    def withdraw(self, id: str, reason: str | None = None) -> Escalation:
        return finish(_escalations.withdraw(self.connection, id, reason))

    def on_outcome(
        self,
        handler: _outcomes.Handler,
        *,
        run: str | None = None,
        until: Callable[[], bool] | None = None,
    ) -> None:
        """Hands over each outcome, at least once, and acknowledges it when the handler returns.

        One whose handler raises is tried again later, while the rest go on. `until` is asked
        between waits, which last up to 50 seconds.
        """
        finish(_outcomes.handle_outcomes(self.connection, handler, run, until))

    def gated(
        self, **options: Unpack[GateOptions]
    ) -> Callable[[Callable[Parameters, Value]], Callable[Parameters, CallOutcome[Value]]]:
        """Puts a tool behind the gate. If the console cannot be reached, calling it raises."""

        def decorate(tool: Callable[Parameters, Value]) -> Callable[Parameters, CallOutcome[Value]]:
            _refuse_async(tool)

            @functools.wraps(tool)
            def gated(*given: Parameters.args, **named: Parameters.kwargs) -> CallOutcome[Value]:
                bound, rest = _call.bind_method(tool, given)
                arguments = _call.arguments_of(bound, *rest, **named)
                return finish(_call.call(self.connection, bound, arguments, options))

            return gated

        return decorate

    def execute(
        self,
        escalation: Escalation,
        tool: Callable[..., Value],
        *,
        recheck: Recheck = None,
        cost_of: CostOf = None,
    ) -> CallOutcome[Value]:
        """Runs the call of an approval that came from `on_outcome` or `wait`, at most once."""
        _refuse_async(tool)
        return finish(_call.execute(self.connection, escalation, tool, recheck, cost_of))

    @contextmanager
    def run(self, id: str, **evidence: Unpack[RunEvidence]) -> Iterator[RunEnd]:
        """Reports the run's start and end. What is raised inside takes its keys and evidence.

        It waits while the agent is suspended, and raises `denied` if it was stopped.
        """
        finish(_runs.start_run(self.connection, id))
        end = RunEnd()
        try:
            with _runs.inside_run(self.connection, id, evidence, end):
                yield end
        finally:
            finish(_runs.end_run(self.connection, id, end))

    def guidance(self) -> Guidance:
        """Standing answers and capabilities. Put its `text` in the agent's prompt."""
        guidance: Guidance = finish(self.connection.send("/guidance"))
        return guidance
