"""A graph written for Agent Inbox, with two interrupts in parallel and then a question.

Stop it while it waits and run it again: each refund still happens once.
"""

import asyncio
import sys
from typing import TypedDict

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt

from holdpoint import AsyncHoldpoint
from holdpoint.langgraph import aresolve_interrupts

thread = sys.argv[1] if sys.argv[1:] else "ticket-1"
config: RunnableConfig = {"configurable": {"thread_id": thread}}


class State(TypedDict, total=False):
    signature: str


def refund(order: int, amount: float) -> State:
    request = {
        "action_request": {"action": "refund", "args": {"order": order, "amount": amount}},
        "config": dict.fromkeys(
            ["allow_accept", "allow_edit", "allow_respond", "allow_ignore"], True
        ),
    }
    [response] = interrupt([request])
    if response["type"] in ("accept", "edit"):
        print("Refunded {amount} on order {order}\n".format(**response["args"]["args"]), end="")
    else:
        print(f"Not refunded: {response['args']}\n", end="")
    return {}


builder = StateGraph(State)
builder.add_node("first", lambda state: refund(812, 90))
builder.add_node("second", lambda state: refund(813, 40))
builder.add_node(
    "sign", lambda state: {"signature": interrupt("Who signs the reply?", response_schema=str)}
)
builder.add_edge(START, "first")
builder.add_edge(START, "second")
builder.add_edge(["first", "second"], "sign")


async def main() -> None:
    async with (
        AsyncSqliteSaver.from_conn_string("checkpoints.db") as checkpointer,
        AsyncHoldpoint() as holdpoint,
    ):
        graph = builder.compile(checkpointer)
        has_begun = await checkpointer.aget(config)
        result = await aresolve_interrupts(
            holdpoint,
            await graph.ainvoke(None if has_begun else State(signature=""), config),
            run=thread,
            resume=lambda resume: graph.ainvoke(Command(resume=resume), config),
        )
        print(f"Signed by {result['signature']}")


asyncio.run(main())
