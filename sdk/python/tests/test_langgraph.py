from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from typing import Any, TypedDict

from langgraph.checkpoint.memory import MemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt

from holdpoint.langgraph import resolve_interrupts

APPROVE = {"verdict": "approve"}


class State(TypedDict):
    responses: Any


def responses_to(holdpoint, **calls):
    """What a graph hears back, which stops for all of these calls at once."""
    config = {"allow_accept": True, "allow_edit": True, "allow_ignore": True}
    requests = [
        {"action_request": {"action": name, "args": args}, "config": config}
        for name, args in calls.items()
    ]
    builder = StateGraph(State).add_node("ask", lambda _: {"responses": interrupt(requests)})
    graph = builder.add_edge(START, "ask").compile(MemorySaver())
    thread = {"configurable": {"thread_id": "ticket"}}
    return resolve_interrupts(
        holdpoint,
        graph.invoke({"responses": None}, thread),
        run="ticket",
        resume=lambda resume: graph.invoke(Command(resume=resume), thread),
    )["responses"]


def test_approved_and_edited_numbers_keep_their_digits(holdpoint, person):
    args = {"amount": Decimal("1.234567890123456789"), "fee": Decimal("0.10")}
    [accepted] = person.answering(APPROVE, lambda: responses_to(holdpoint, pay=args))
    assert accepted["args"]["args"] == args

    edit = '{"verdict": "edit", "arguments": {"amount": 2.234567890123456789, "fee": 0.10}}'
    [edited] = person.answering(edit, lambda: responses_to(holdpoint, pay=args))
    assert edited["args"]["args"] == {**args, "amount": Decimal("2.234567890123456789")}


def test_an_allowed_call_is_refused_if_the_agent_was_stopped_meanwhile(holdpoint, person):
    person.configure(capabilities={"send": "allow"})
    with ThreadPoolExecutor() as pool:
        responses = pool.submit(responses_to, holdpoint, send={}, pay={})
        [approval] = person.pending()
        person.send("POST", f"/agents/{person.agent}/suspend", {})
        person.answer(person.escalations("kind=alert")[0], {"verdict": "stop"})
        person.answer(approval, APPROVE)
        assert [one["type"] for one in responses.result()] == ["ignore", "ignore"]
