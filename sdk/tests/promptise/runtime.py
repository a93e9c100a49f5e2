"""A real Promptise runtime with a scripted model. Each line on stdin names a process to run."""

import asyncio
import json
import os
import sys
import uuid

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.tools import tool
from promptise.approval import ApprovalPolicy, WebhookApprovalHandler
from promptise.runtime import AgentRuntime, InProcessEventBus, ProcessConfig
from promptise.runtime.api import OrchestrationAPI
from promptise.runtime.triggers.base import TriggerEvent

from holdpoint.promptise import EVENT_TYPE, Relay


class Scripted(BaseChatModel):
    """Makes its calls one by one, then replies."""

    calls: list[dict] = []  # noqa: RUF012
    reply: str = "The work is finished."

    @property
    def _llm_type(self):
        return "scripted"

    def bind_tools(self, tools, **options):
        return self

    def _generate(self, messages, stop=None, run_manager=None, **options):
        made = sum(isinstance(message, ToolMessage) for message in messages)
        calls = [
            {"name": "send", "args": args, "id": uuid.uuid4().hex} for args in self.calls[made:][:1]
        ]
        message = AIMessage("" if calls else self.reply, tool_calls=calls)
        return ChatResult(generations=[ChatGeneration(message=message)])


@tool
def send(to: str, amount: int) -> str:
    """Sends a payment."""
    print(f"sent {amount} to {to}", flush=True)
    return "Sent."


def config(model, **sections):
    return ProcessConfig(model=model, instructions="Work.", extra_tools=[send], **sections)


def processes():
    escalation = {"event_type": EVENT_TYPE}
    handler = WebhookApprovalHandler(
        f"{os.environ['HOLDPOINT_URL']}/api/v1/promptise/approvals",
        headers={"Authorization": f"Bearer {os.environ['HOLDPOINT_KEY']}"},
        allow_private_networks=True,
        poll_interval=0.5,
    )
    doubt = {"achieved": False, "confidence": 0.2, "reasoning": "Little progress."}
    return {
        "spender": config(
            Scripted(calls=[{"to": "spender", "amount": 1}]),
            inbox={"enabled": True},
            budget={
                "enabled": True,
                "max_tool_calls_per_day": 1,
                "on_exceeded": "escalate",
                "escalation": escalation,
            },
        ),
        "repeater": config(
            Scripted(calls=[{"to": "repeater", "amount": 1}] * 3),
            health={"enabled": True, "on_anomaly": "escalate", "escalation": escalation},
        ),
        "doubter": config(
            Scripted(reply=json.dumps(doubt)),
            mission={
                "enabled": True,
                "objective": "Finish.",
                "success_criteria": "Finished.",
                "escalation": escalation,
            },
        ),
        "payer": config(
            Scripted(calls=[{"to": "payer", "amount": 500}]),
            approval=ApprovalPolicy(
                tools=["send"], handler=handler, timeout=120, redact_sensitive=False
            ),
        ),
    }


async def main():
    bus = InProcessEventBus()
    runtime = AgentRuntime(event_bus=bus)
    running = {name: await runtime.add_process(name, one) for name, one in processes().items()}
    api = OrchestrationAPI(runtime, port=int(os.environ["PORT"]), auth_token=os.environ["TOKEN"])
    async with Relay(bus, os.environ["HOOK_URL"]):
        await runtime.start_all()
        await api.start()
        print("ready", flush=True)
        while name := (await asyncio.to_thread(sys.stdin.readline)).strip():
            await running[name].inject(TriggerEvent(trigger_id="test", trigger_type="manual"))


asyncio.run(main())
