"""Script a person's answers in your own tests."""

import asyncio
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

import httpx

from ._ask import answers_from, questions_of, words_of
from ._gate import final_arguments, ruling_on
from ._json import dumps, loads, present
from ._keys import digest_of
from .api_types import Escalation, RaiseRequest
from .async_client import AsyncHoldpoint
from .client import Holdpoint

Script = Callable[[RaiseRequest], Mapping[str, Any]]

_KINDS = {"action": "approval", "alert": "alert", "questions": "question"}


class _RefusalError(Exception):
    """With a problem's code, its detail and the escalation in the way."""


def _ask_of(request: Mapping[str, Any]) -> object:
    call = [request.get("action", {}).get(name) for name in ("tool", "arguments", "context")]
    return [request.get("title"), request.get("questions"), call]


def _tidy(sent: Any) -> Any:
    """The request as the server would store it, with the key that it would derive."""
    left_out = ("derivedKey", "holder", "checkOnly")
    request: Any = {name: value for name, value in sent.items() if name not in left_out}
    if derived := sent.get("derivedKey"):
        digest = digest_of(request, is_call=False)[:12]
        request["key"] = f"{derived['prefix']}/{digest}-{derived['number']}"
    return {**request, **present(questions=questions_of(request))}


def _decide(request: Any, answer: Mapping[str, Any]) -> Any:
    verdict, note = answer.get("verdict", "answer"), answer.get("note")
    if verdict == "edit" and request["action"].get("editable") is False:
        raise ValueError("The script edited a call that cannot be edited.")
    questions = request.get("questions") if verdict == "answer" else None
    answers = questions and answers_from(questions, answer.get("answers", []))
    at = datetime.now(UTC).isoformat()
    words = [f"Script decided: {verdict}.", *map(words_of, answers or []), note]
    return {
        "kind": next((kind for name, kind in _KINDS.items() if name in request), "blocker"),
        **request,
        **dict.fromkeys(["acknowledgedAt", "redeemedAt", "result"]),
        "id": str(uuid4()),
        "status": "decided",
        "closedAt": at,
        "decision": {
            "verdict": verdict,
            "answers": answers,
            "arguments": answer.get("arguments"),
            "note": note,
            "by": {"type": "user", "name": "Script"},
            "at": at,
        },
        "message": "\n".join(filter(None, words)),
    }


class ScriptedConsole:
    """Answers each escalation at once, in memory, with what the script returns: for example
    `{"verdict": "approve"}` or `{"answers": [{"selected": ["EU"]}]}`.

    Every gated call needs its approval. It keeps keys and redeems once, but has none of the
    server's validation or policy.
    """

    def __init__(self, script: Script, *, guidance: str = "") -> None:
        self.escalations: list[Escalation] = []
        self._script = script
        self._guidance = guidance

    def client(self) -> Holdpoint:
        http = httpx.Client(transport=httpx.MockTransport(self._respond))
        return Holdpoint(http=http, url="http://scripted.invalid", key="scripted")

    def async_client(self) -> AsyncHoldpoint:
        async def respond(request: httpx.Request) -> httpx.Response:
            # Lets other tasks run, as a real request would.
            await asyncio.sleep(0)
            return self._respond(request)

        http = httpx.AsyncClient(transport=httpx.MockTransport(respond))
        return AsyncHoldpoint(http=http, url="http://scripted.invalid", key="scripted")

    def _respond(self, request: httpx.Request) -> httpx.Response:
        try:
            reply = self._serve(request.url, loads(request.content or "null"))
            status, content_type = 200, "application/json"
        except _RefusalError as refusal:
            reply = dict(zip(["code", "detail", "escalation"], refusal.args, strict=False))
            status, content_type = 409, "application/problem+json"
        return httpx.Response(status, text=dumps(reply), headers={"content-type": content_type})

    def _serve(self, url: httpx.URL, body: Any) -> object:
        match url.path.split("/")[3:]:
            case ["guidance"]:
                return {"items": [], "text": self._guidance}
            case ["runs"]:
                return {"result": "allow", "message": "", "escalation": None}
            case ["gate"]:
                return {"result": "escalated", "escalation": self._raise(body)}
            case ["escalations"]:
                return self._raise(body)
            case ["outcomes"]:
                owed = [one for one in self.escalations if not one["acknowledgedAt"]]
                if run := url.params.get("run"):
                    owed = [one for one in owed if "run" in one and one["run"]["id"] == run]
                return {"items": owed, "next": None}
            case ["escalations", id, *verb]:
                for escalation in self.escalations:
                    if escalation["id"] == id:
                        return self._change(escalation, "".join(verb), body)
        raise _RefusalError("not_found", f"There is no {url.path}.")

    def _raise(self, sent: Any) -> Escalation:
        request = _tidy(sent)
        for earlier in self.escalations if "supersedes" not in request else []:
            if earlier.get("key") == request["key"]:
                if _ask_of(earlier) == _ask_of(request):
                    return earlier
                raise _RefusalError("key_conflict", "This key already names another ask.", earlier)
        self.escalations.append(_decide(request, self._script(request)))
        return self.escalations[-1]

    def _change(self, escalation: Escalation, verb: str, body: Any) -> object:
        at = datetime.now(UTC).isoformat()
        if verb == "withdraw":
            raise _RefusalError("already_closed", "It is decided.", escalation)
        if verb == "redeem":
            if ruling_on(escalation).status != "go":
                raise _RefusalError("already_redeemed", "There is no approval to take.", escalation)
            escalation["redeemedAt"] = at
            return {"tool": escalation["action"]["tool"], "arguments": final_arguments(escalation)}
        if verb == "ack":
            escalation["acknowledgedAt"] = at
        if verb == "result":
            escalation["result"] = {
                "status": body["status"],
                "detail": body.get("detail"),
                "at": at,
            }
        return escalation
