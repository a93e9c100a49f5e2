import itertools
from collections.abc import Iterator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from ._connection import Connection
from ._errors import HoldpointError


@dataclass
class KeySeries:
    """Numbered keys under one name. A request takes the first that is free or already names the
    same ask, so a restarted process finds its escalations in whatever order it asks again. The
    server compares the asks, which keeps hashes of secret arguments out of keys."""

    name: str
    finished: set[str] = field(default_factory=set)

    def keys_for(self, subject: str) -> Iterator[str]:
        keys = (f"{self.name}/{subject}/{number}" for number in itertools.count(1))
        return (key for key in keys if key not in self.finished)


@dataclass
class RunContext:
    """What the requests made inside a run have in common."""

    connection: Connection
    series: KeySeries
    evidence: Mapping[str, Any]


current_run: ContextVar[RunContext | None] = ContextVar("holdpoint_run", default=None)


@dataclass
class Keyed:
    reply: Any
    request: Mapping[str, Any]
    series: KeySeries | None = None

    def finish(self) -> None:
        """From now on, the same ask is a new one."""
        if self.series:
            self.series.finished.add(self.request["key"])


async def send_keyed(
    connection: Connection,
    path: str,
    given: Mapping[str, Any],
    subject: str,
    series: KeySeries | None = None,
) -> Keyed:
    """Sends the request with the current run's evidence and a key, which makes retrying safe."""
    run = current_run.get()
    # One agent may call another, which has runs of its own.
    if run and run.connection is connection:
        given = {**run.evidence, **given}
        series = series or run.series
    # A successor inherits its key, and is safe to send twice without one.
    if given.get("key") or given.get("supersedes"):
        return Keyed(await connection.send(path, given), given)
    keys = series.keys_for(subject) if series else iter([str(uuid4())])
    while True:
        request = {**given, "key": next(keys)}
        try:
            return Keyed(await connection.send(path, request), request, series)
        except HoldpointError as error:
            if error.code != "key_conflict":
                raise
