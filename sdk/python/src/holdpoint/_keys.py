import itertools
import threading
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any
from uuid import uuid4

from ._connection import Connection
from ._json import dumps

_NOT_READ_BY_REVIEWERS = {"urgency", "gap", "expiresAt", "validFor", "sensitive", "run"}

Place = tuple[str, str, int]
"""A key's prefix, the digest of its request, and its number among identical ones."""


def digest_of(request: Mapping[str, Any], is_call: bool) -> str:
    """A gated call is known by what it does. Any other ask is known by its evidence too."""
    shown = {name: value for name, value in request.items() if name not in _NOT_READ_BY_REVIEWERS}
    identity = [shown, request.get("run", {}).get("step")]
    if is_call:
        action = request["action"]
        identity = [action.get("tool"), action.get("arguments", {}), action.get("context", {})]
    return sha256(dumps(identity, sort_keys=True).encode(errors="surrogatepass")).hexdigest()


@dataclass
class KeySeries:
    """Numbers the identical requests under one name. The server derives each key from the request
    and that number, so a restarted process finds its escalations in whatever order it asks again,
    and no key holds a hash from which a secret argument could be guessed."""

    name: str
    finished: set[Place] = field(default_factory=set)
    """The same request, made again after it finished, is a new one."""
    under_way: set[Place] = field(default_factory=set)
    """Calls under way. Another just like one of them needs its own key, or it would not count."""
    lock: threading.Lock = field(default_factory=threading.Lock)

    def take_place(self, subject: str, request: Mapping[str, Any], is_call: bool) -> Place:
        prefix, digest = f"{self.name}/{subject}", digest_of(request, is_call)
        places = ((prefix, digest, number) for number in itertools.count(1))
        with self.lock:
            place = next(p for p in places if p not in self.finished and p not in self.under_way)
            if is_call:
                self.under_way.add(place)
        return place


@dataclass
class RunContext:
    """What the requests made inside a run have in common."""

    connection: Connection
    series: KeySeries
    evidence: Mapping[str, Any]


current_run: ContextVar[RunContext | None] = ContextVar("holdpoint_run", default=None)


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
        self._connection, self._path = connection, path
        self.request = dict(request)
        is_call = path == "/gate"
        # A successor inherits its key, and is safe to send twice without one.
        is_named = any(request.get(name) for name in ("key", "derivedKey", "supersedes"))
        self._series = None if is_named else series
        if self._series:
            self._place = prefix, _, number = self._series.take_place(subject, request, is_call)
            self.request["derivedKey"] = {"prefix": prefix, "number": number}
        elif not is_named:
            self.request["key"] = str(uuid4())
        if is_call:
            self.request["holder"] = str(uuid4())

    async def send(self, check_only: bool = False) -> None:
        """With `check_only`, the gate's reply does not use up an irreversible call."""
        body = {**self.request, "checkOnly": True} if check_only else self.request
        self.reply = await self._connection.send(self._path, body)

    def finish(self) -> None:
        """From now on, the same ask is a new one."""
        if self._series:
            self._series.finished.add(self._place)

    def release(self) -> None:
        """The call is no longer under way. Unless it finished, the same call picks it up."""
        if self._series:
            self._series.under_way.discard(self._place)


async def send_keyed(
    connection: Connection,
    path: str,
    given: Mapping[str, Any],
    subject: str,
    series: KeySeries | None = None,
    check_first: bool = False,
) -> Keyed:
    """Sends the request with the current run's evidence and a key, which makes retrying safe."""
    run = current_run.get()
    # One agent may call another, which has runs of its own.
    if run and run.connection is connection:
        given = {**run.evidence, **given}
        series = series or run.series
    keyed = Keyed(connection, path, given, subject, series)
    try:
        await keyed.send(check_first)
    except BaseException:
        keyed.release()
        raise
    return keyed
