"""LangChain's human-in-the-loop middleware, with a scripted model so that it needs no provider.

Stop it while it waits and run it again: the refund still happens once.
"""

import sys
from typing import Any, Self

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.types import Command

from holdpoint import Holdpoint
from holdpoint.langgraph import resolve_interrupts

thread = sys.argv[1] if sys.argv[1:] else "ticket-1"
config: RunnableConfig = {"configurable": {"thread_id": thread}}


class ScriptedModel(GenericFakeChatModel):
    def bind_tools(self, *_: Any, **__: Any) -> Self:
        return self


def refund(order: int, amount: float) -> str:
    """Refund an order."""
    print(f"Refunded {amount:g} on order {order}\n", end="")
    return "Refunded."


calls = [
    {"name": "refund", "args": {"order": 812, "amount": 90}, "id": "call_0"},
    {"name": "refund", "args": {"order": 813, "amount": 40}, "id": "call_1"},
]
script = [AIMessage("", tool_calls=calls), AIMessage("Done.")]
approvals: Any = HumanInTheLoopMiddleware(
    {"refund": True}, interrupt_mode="per_call" if "per_call" in sys.argv else "batched"
)

with SqliteSaver.from_conn_string("checkpoints.db") as checkpointer:
    has_begun = checkpointer.get(config) is not None
    model = ScriptedModel(messages=iter(script[1:] if has_begun else script))
    agent = create_agent(model, [refund], middleware=[approvals], checkpointer=checkpointer)
    task: Any = {"messages": [{"role": "user", "content": "Refund orders 812 and 813."}]}
    result = resolve_interrupts(
        Holdpoint(),
        agent.invoke(None if has_begun else task, config),
        run=thread,
        resume=lambda resume: agent.invoke(Command(resume=resume), config),
    )
    for message in result["messages"]:
        print(message.text)
