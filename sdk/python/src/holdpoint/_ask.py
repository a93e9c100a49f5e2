from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict, cast

from ._connection import Connection
from ._escalations import settled, try_acknowledge
from ._keys import send_keyed
from .api_types import Answer, Escalation, Question, RaiseRequest


class Choice(TypedDict, total=False):
    selected: list[str]
    text: str


@dataclass
class Reply:
    answers: list[Answer]
    """One for each question. Empty if it was returned, withdrawn, expired or is still pending."""
    message: str
    """Ready for the model."""
    escalation: Escalation | None
    """None if `first` answered."""


def _answer_from(question: Question, choice: Choice) -> Answer:
    asked, selected, text = question["question"], choice.get("selected", []), choice.get("text")
    offered: list[Any] = [
        {"label": one} if isinstance(one, str) else one for one in question.get("options", [])
    ]
    labels = {one["label"]: one.get("value", one["label"]) for one in offered}
    if unknown := [label for label in selected if label not in labels]:
        raise ValueError(f'"{asked}" has no option "{unknown[0]}".')
    if len(selected) > 1 and not question.get("multiSelect"):
        raise ValueError(f'"{asked}" takes one option.')
    if not selected and not text:
        raise ValueError(f'"{asked}" was left unanswered.')
    answer: Answer = {"question": asked, "selected": selected, "text": text}
    if any("value" in one for one in offered):
        answer["values"] = [labels[label] for label in selected]
    return answer


def questions_of(request: RaiseRequest) -> list[Question] | None:
    if "questions" in request or "question" not in request:
        return request.get("questions")
    names = ("question", "options", "multiSelect")
    return [cast(Question, {name: value for name, value in request.items() if name in names})]


def answers_from(questions: Sequence[Question], choices: Sequence[Choice]) -> list[Answer]:
    """Raises unless the choices answer these questions."""
    if len(choices) != len(questions):
        raise ValueError(f"Expected {len(questions)} answers, but got {len(choices)}.")
    return list(map(_answer_from, questions, choices))


def words_of(answer: Answer) -> str:
    return ", ".join(filter(None, [*answer["selected"], answer["text"]]))


async def ask(
    connection: Connection, request: RaiseRequest, first: Callable[..., Any] | None, wait: float
) -> Reply:
    questions = None if "action" in request else questions_of(request)
    if first and questions and (choices := await connection.io.call(first, questions)):
        answers = answers_from(questions, choices)
        lines = (f"Question: {one['question']}\nAnswer: {words_of(one)}" for one in answers)
        return Reply(answers, "\n".join(lines), None)
    raised = await send_keyed(connection, "/escalations", request, "ask")
    escalation = await settled(connection, raised.reply, wait)
    if escalation["status"] != "pending":
        raised.finish()
    await try_acknowledge(connection, escalation)
    decision = escalation["decision"]
    return Reply((decision["answers"] or []) if decision else [], escalation["message"], escalation)
