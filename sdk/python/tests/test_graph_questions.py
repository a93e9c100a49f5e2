import json
from enum import Enum
from pathlib import Path
from typing import Any

import pytest
from langgraph.checkpoint.memory import MemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt
from pydantic import BaseModel, Field, ValidationError

from holdpoint import HoldpointError
from holdpoint.langgraph import resolve_interrupts

CASES = json.loads((Path(__file__).parents[2] / "tests/graph-questions.json").read_text())


class State(BaseModel):
    heard: Any = None


def park_graph(holdpoint, person, value, schema=None, version="v1", **options):
    """Returns a function that gives what the graph hears of a reply."""
    builder = StateGraph(State)
    builder.add_node("ask", lambda _: {"heard": interrupt(value, response_schema=schema)})
    graph = builder.add_edge(START, "ask").compile(MemorySaver())

    def invoke(given):
        return graph.invoke(given, {"configurable": {"thread_id": "ticket"}}, version=version)

    def resolve():
        result = resolve_interrupts(
            holdpoint,
            invoke(None),
            run="ticket",
            resume=lambda resume: invoke(Command(resume=resume)),
            **options,
        )
        return result.value.heard if version == "v2" else result["heard"]

    invoke({"heard": None})
    return lambda reply: person.answering(reply, resolve)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_graphs_own_question(holdpoint, person, case):
    options = {"free_text": True} if case.get("freeText") else {}
    hear = park_graph(holdpoint, person, case["value"], case.get("schema"), **options)
    if "resumes" in case:
        assert repr(hear(case["reply"])) == repr(case["resumes"])
    else:
        with pytest.raises(HoldpointError) as raised:
            hear(case["reply"])
        assert raised.value.code == "unanswered"


def test_version_two_of_invoke(holdpoint, person):
    hear = park_graph(holdpoint, person, "Go ahead?", bool, version="v2")
    assert hear({"answers": [{"selected": ["No"]}]}) is False


class Plan(Enum):
    BASIC = "basic"
    FULL = "full"


class Extension(BaseModel):
    plan: Plan
    days: int = Field(le=30)
    reason: str | None


def test_an_answer_that_the_graphs_schema_refuses_is_asked_for_again(holdpoint, person):
    hear = park_graph(holdpoint, person, "Extend it?", Extension)

    def reply(days):
        return {"answers": [{"selected": ["full"]}, {"text": days}, {"selected": ["Leave it out"]}]}

    with pytest.raises(ValidationError):
        hear(reply("90"))
    assert hear(reply("9")) == Extension(plan=Plan.FULL, days=9, reason=None)
