"""These run against a real console, which `npm run test:agents` starts."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

import httpx
import pytest

from holdpoint import Holdpoint


class Person:
    """A member, who looks after one agent."""

    def __init__(self, agent):
        self.agent = agent
        self.http = httpx.Client(
            base_url=f"{os.environ['HOLDPOINT_URL']}/api/v1",
            headers={"authorization": f"Bearer {os.environ['MEMBER_KEY']}"},
        )

    def send(self, method, path, body=None):
        sent = {"content": body} if isinstance(body, str) else {"json": body}
        return self.http.request(method, path, **sent).raise_for_status()

    def escalations(self, query=""):
        return self.send("GET", f"/escalations?agent={self.agent}&{query}").json()["items"][::-1]

    def pending(self, count=1):
        deadline = time.monotonic() + 60
        while len(found := self.escalations("status=pending")) != count:
            assert time.monotonic() < deadline, found
            time.sleep(0.01)
        return found

    def answer(self, escalation, body):
        self.send("POST", f"/escalations/{escalation['id']}/answer", body)

    def answering(self, body, work):
        """Does the work, and answers what it raises."""
        with ThreadPoolExecutor() as pool:
            answered = pool.submit(lambda: self.answer(self.pending()[0], body))
            result = work()
            answered.result()
            return result

    def configure(self, **settings):
        self.send("PATCH", f"/agents/{self.agent}", settings)


@pytest.fixture
def person(monkeypatch):
    name = f"agent-{uuid4().hex[:8]}"
    monkeypatch.setenv("HOLDPOINT_AGENT", name)
    return Person(name)


@pytest.fixture
def holdpoint(person):
    with Holdpoint() as client:
        # A fleet key creates the agent on its first request.
        client.guidance()
        yield client
