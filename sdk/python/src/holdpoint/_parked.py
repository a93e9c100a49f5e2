"""What a graph has stopped for, each from its raise to its result."""

from collections.abc import Mapping
from typing import Any

from ._call import conclude, result_of
from ._connection import Connection
from ._errors import HoldpointError
from ._escalations import settled, try_acknowledge
from ._gate import Passage, verdict_of
from ._graph_questions import QuestionAsk
from ._interrupts import CallAsk
from ._keys import KeySeries, send_keyed
from ._typed_answers import UNUSABLE
from .api_types import Escalation

_UNUSABLE_ADVICE = (
    "The graph cannot take this answer, so it stays parked, and the next try asks again. "
    "If this interrupt wants words, give it `response_schema=str`, or set `free_text`."
)


def interrupts_of(result: Any) -> Any:
    """With `version="v2"`, a result is an object that has them beside the state."""
    return (
        result.get("__interrupt__")
        if isinstance(result, Mapping)
        else getattr(result, "interrupts", None)
    )


def messages_of(result: Any) -> list[Any]:
    """The newest first."""
    state = result if isinstance(result, Mapping) else getattr(result, "value", None)
    messages = (
        state.get("messages") if isinstance(state, Mapping) else getattr(state, "messages", None)
    )
    return messages[::-1] if isinstance(messages, list) else []


class ParkedCall:
    def __init__(self, connection: Connection, ask: CallAsk) -> None:
        self._connection = connection
        self._ask = ask

    async def begin(self, evidence: Mapping[str, Any], series: KeySeries) -> None:
        request = {**self._ask.request, **evidence}
        self._passage = await Passage.begin(
            self._connection, request, series=series, check_first=True
        )

    async def decide(self) -> None:
        self._ruling = await self._passage.decide()

    async def take(self) -> object:
        if self._ruling.status == "go" and not self._ruling.escalation:
            # The agent may have been stopped while the others were decided.
            self._ruling = await self._passage.decide_again()
        self._ruling = await self._passage.clear(self._ruling)
        return self._ask.respond(self._ruling)

    async def conclude(self, state: object) -> None:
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
        # Its outcome was taken, and yet the graph still waits.
        if self._escalation["acknowledgedAt"]:
            again = {**request, "supersedes": self._escalation["id"]}
            self._escalation = await self._connection.send("/escalations", again)

    async def decide(self) -> None:
        self._escalation = await settled(self._connection, self._escalation)
        is_answered = verdict_of(self._escalation) == "answer"
        self._response = self._ask.respond(self._escalation) if is_answered else UNUSABLE
        if self._response is UNUSABLE:
            # The graph would take any value for an answer. So it stays parked, to ask again later.
            await try_acknowledge(self._connection, self._escalation)
            advice = f"{_UNUSABLE_ADVICE}\n{self._escalation['url']}"
            message = advice if is_answered else self._escalation["message"]
            raise HoldpointError("unanswered", message, self._escalation)

    async def take(self) -> object:
        return self._response

    async def conclude(self, state: object) -> None:
        await try_acknowledge(self._connection, self._escalation)
