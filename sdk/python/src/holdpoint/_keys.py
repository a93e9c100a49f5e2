import itertools
import threading
from collections.abc import Generator, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from ._connection import Connection
from ._errors import HoldpointError
from ._json import dumps


@dataclass
class KeySeries:
    """Numbered keys under one name. A request takes the first that is free or already names the
    same ask, so a restarted process finds its escalations in whatever order it asks again. The
    server compares the asks, which keeps hashes of secret arguments out of keys."""

    name: str
    finished: set[str] = field(default_factory=set)
    asks: dict[str, str] = field(default_factory=dict)
    """What keys are known to name, which spares asking the server about each again."""
    calls: set[tuple[str, str]] = field(default_factory=set)
    """Calls under way. Another just like one of them needs its own key, or it would not count."""
    lock: threading.Lock = field(default_factory=threading.Lock)

    def keys_for(self, subject: str, ask: str, is_call: bool) -> Generator[str, None, None]:
        """A call holds each key until it takes the next, or closes the generator."""
        for number in itertools.count(1):
            key = f"{self.name}/{subject}/{number}"
            with self.lock:
                is_taken = key in self.finished or (key, ask) in self.calls
                if is_taken or self.asks.get(key, ask) != ask:
                    continue
                if is_call:
                    self.calls.add((key, ask))
            try:
                yield key
            finally:
                if is_call:
                    self.calls.discard((key, ask))


@dataclass
class RunContext:
    """What the requests made inside a run have in common."""

    connection: Connection
    series: KeySeries
    evidence: Mapping[str, Any]


current_run: ContextVar[RunContext | None] = ContextVar("holdpoint_run", default=None)


def _ask_of(request: Mapping[str, Any]) -> str:
    if action := request.get("action"):
        return dumps([action.get("tool"), action.get("arguments")], sort_keys=True)
    if alert := request.get("alert"):
        return dumps([alert.get("type"), alert.get("subject")])
    return dumps(request.get("questions") or request.get("title"), sort_keys=True)


class Keyed:
    reply: Any

    def __init__(
        self,
        connection: Connection,
        path: str,
        request: Mapping[str, Any],
        subject: str,
        series: KeySeries | None,
    ) -> None:
        self._connection, self._path, self._series = connection, path, series
        self._ask = _ask_of(request)
        self._keys = None
        self.request = dict(request)
        # A successor inherits its key, and is safe to send twice without one.
        if request.get("key") or request.get("supersedes"):
            self._series = None
        elif series:
            self._keys = series.keys_for(subject, self._ask, is_call=path == "/gate")
            self.request["key"] = next(self._keys)
        else:
            self.request["key"] = str(uuid4())

    async def send(self) -> None:
        """Under the same key, unless another ask took it, as one may during a suspension."""
        while True:
            try:
                self.reply = await self._connection.send(self._path, self.request)
                break
            except HoldpointError as error:
                if not self._keys or error.code != "key_conflict":
                    raise
                self.request["key"] = next(self._keys)
        raised = self.reply.get("escalation") or self.reply
        if self._series and raised.get("key") == self.request["key"]:
            self._series.asks[self.request["key"]] = self._ask

    def finish(self) -> None:
        """From now on, the same ask is a new one."""
        if self._series:
            self._series.finished.add(self.request["key"])

    def release(self) -> None:
        """The call is no longer under way. Unless it finished, the same call picks it up."""
        if self._keys:
            self._keys.close()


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
    keyed = Keyed(connection, path, given, subject, series)
    try:
        await keyed.send()
    except BaseException:
        keyed.release()
        raise
    return keyed
