import logging
import math
import os
import random
import time
from collections.abc import Callable
from typing import Any, TypedDict

import httpx

from ._errors import HoldpointError
from ._io import AsyncIO, BlockingIO
from ._json import dumps, loads, present
from .api_types import Escalation

LONGEST_WAIT_SECONDS = 50
REPLY_SECONDS = 15
LONGEST_PAUSE_SECONDS = 5

# Each wait holds a connection, so a cap would make requests queue behind waits.
LIMITS = httpx.Limits(max_connections=None, max_keepalive_connections=20)

log = logging.getLogger("holdpoint")


class Settings(TypedDict, total=False):
    url: str
    """The console's address. By default HOLDPOINT_URL, or else http://127.0.0.1:3000."""
    key: str
    """By default HOLDPOINT_KEY."""
    agent: str
    """With a fleet key, the agent's name. By default HOLDPOINT_AGENT."""
    patience: float
    """For how many seconds a request is retried while the console is away. Waits never give up."""
    on_pending: Callable[[Escalation], object]
    """Called when a question or a call starts to wait for a person, such as to print its `url`."""


class Connection:
    """HTTP with retries. Everything sent through it must be safe to send twice."""

    def __init__(self, io: BlockingIO | AsyncIO, settings: Settings) -> None:
        key = (settings.get("key") or os.environ.get("HOLDPOINT_KEY", "")).strip()
        if not key:
            raise ValueError("Holdpoint needs an agent's key: set HOLDPOINT_KEY.")
        url = settings.get("url") or os.environ.get("HOLDPOINT_URL") or "http://127.0.0.1:3000"
        if not url.lower().startswith(("http://", "https://")):
            raise ValueError(f'"{url}" is not an http(s) address.')
        self.io = io
        self.on_pending = settings.get("on_pending")
        self.url = url.rstrip("/").removesuffix("/api/v1")
        self._patience = settings.get("patience", 30)
        self._headers = {"authorization": f"Bearer {key}", "content-type": "application/json"}
        if agent := settings.get("agent") or os.environ.get("HOLDPOINT_AGENT"):
            self._headers["holdpoint-agent"] = agent

    async def send(
        self,
        path: str,
        body: object = None,
        *,
        wait: float = 0,
        patience: float | None = None,
        **query: str | None,
    ) -> Any:
        """With a body, the request is a POST. The server may hold its reply for `wait` seconds."""
        request = self.io.http.build_request(
            "GET" if body is None else "POST",
            f"{self.url}/api/v1{path}",
            params=present(**query, wait=f"{wait:.3f}" if wait else None),
            content=None if body is None else dumps(body),
            headers=self._headers,
            timeout=wait + REPLY_SECONDS,
        )
        deadline = time.monotonic() + (self._patience if patience is None else patience)
        backoff = 0.1
        while True:
            pause = backoff * random.uniform(0.5, 1)
            try:
                response = await self.io.send(request)
            except httpx.TransportError as error:
                failure = str(error) or type(error).__name__
            else:
                if response.status_code < 500 and response.status_code != 429:
                    return self._read(response)
                failure = f"status {response.status_code}"
                retry_after = response.headers.get("retry-after", "")
                pause = int(retry_after) if retry_after.isdecimal() else pause
            message = f"The console at {self.url} cannot be reached ({failure})."
            if time.monotonic() + pause > deadline:
                raise HoldpointError("unreachable", message)
            if patience == math.inf and backoff == 0.1:
                log.warning(message)
            await self.io.sleep(pause)
            backoff = min(backoff * 2, LONGEST_PAUSE_SECONDS)

    async def try_send(self, path: str, body: object) -> None:
        """For reports on work that is done, whose caller must not think that it failed."""
        try:
            await self.send(path, body)
        except HoldpointError as error:
            log.warning("%s failed: %s", path, error)

    def _read(self, response: httpx.Response) -> Any:
        expected = "application/json" if response.is_success else "application/problem+json"
        if not response.headers.get("content-type", "").startswith(expected):
            raise HoldpointError(
                "unexpected_reply",
                f"{self.url} replied {response.status_code}, and not as a Holdpoint console. "
                "Check the address.",
            )
        reply = loads(response.content)
        if response.is_success:
            return reply
        raise HoldpointError(reply["code"], reply["detail"], reply.get("escalation"))
