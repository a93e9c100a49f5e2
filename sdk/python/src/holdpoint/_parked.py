"""What a graph has stopped for, each from its raise to its result."""

from collections.abc import Mapping
from typing import Any

from ._call import conclude, result_of
from ._connection import Connection
from ._errors import HoldpointError
from ._escalations import settled, try_acknowledge
from ._gate import Passage, verdict_of
from ._interrupts import CallAsk, QuestionAsk
from ._keys import KeySeries, send_keyed
from .api_types import Escalation


def messages_of(state: Mapping[str, Any]) -> list[Any]:
    """The newest first."""
    messages = state.get("messages")
    return messages[::-1] if isinstance(messages, list) else []


class ParkedCall:
    def __init__(self, connection: Connection, ask: CallAsk) -> None:
        self._connection = connection
        self._ask = ask

    async def begin(self, evidence: Mapping[str, Any], series: KeySeries) -> None:
        request = {**self._ask.request, **evidence}
        self._passage = await Passage.begin(self._connection, request, series=series)

    async def decide(self) -> None:
        self._ruling = await self._passage.decide()

    async def take(self) -> object:
        if self._ruling.status == "go" and not self._ruling.escalation:
            # The agent may have been stopped while the others were decided.
            self._ruling = await self._passage.decide_again()
        self._ruling = await self._passage.clear(self._ruling)
        return self._ask.respond(self._ruling)

    async def conclude(self, state: Mapping[str, Any]) -> None:
        result = None
        if not self._ask.in_messages:
            result = result_of("succeeded", "The graph went on with this call.")
        for message in messages_of(state) if self._ask.call_id else []:
            if getattr(message, "tool_call_id", None) == self._ask.call_id:
                has_failed = message.status == "error"
                result = result_of("failed" if has_failed else "succeeded", message.content)
                break
        await conclude(self._connection, self._ruling, result)


class ParkedQuestion:
    def __init__(self, connection: Connection, ask: QuestionAsk) -> None:
        self._connection = connection
        self._ask = ask

    async def begin(self, evidence: Mapping[str, Any], series: KeySeries) -> None:
        request = {**evidence, **self._ask.request, "run": evidence["run"]}
        raised = await send_keyed(self._connection, "/escalations", request, "ask", series)
        self._escalation: Escalation = raised.reply
        if self._escalation["acknowledgedAt"] and verdict_of(self._escalation) != "answer":
            again = {**request, "supersedes": self._escalation["id"]}
            self._escalation = await self._connection.send("/escalations", again)

    async def decide(self) -> None:
        self._escalation = await settled(self._connection, self._escalation)
        if verdict_of(self._escalation) != "answer":
            # The graph would take any value for an answer. So it stays parked, to ask again later.
            await try_acknowledge(self._connection, self._escalation)
            raise HoldpointError("unanswered", self._escalation["message"], self._escalation)

    async def take(self) -> object:
        return self._ask.respond(self._escalation)

    async def conclude(self, state: Mapping[str, Any]) -> None:
        await try_acknowledge(self._connection, self._escalation)
