"use client";

import { CirclePause, OctagonX, Pause, Play } from "lucide-react";
import { resumeAgentAction, suspendAgentAction } from "@/app/(console)/[org]/agents/actions";
import type { StatusWithBudget } from "@/lib/gate/resume-preview";
import type { AgentState } from "@/lib/gate/status";
import { useCounts } from "../live/queries";
import { useAction } from "../live/use-action";
import { useWorkspace } from "../shell/workspace";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";

export const HELD_LOOKS = {
  suspended: {
    label: "Suspended",
    icon: CirclePause,
    tone: "caution",
    emphasis: "bg-caution-wash! text-caution!",
  },
  stopped: {
    label: "Stopped",
    icon: OctagonX,
    tone: "danger",
    emphasis: "bg-danger-wash! text-danger!",
  },
} as const;

export function useAgentState(agent: string): AgentState {
  const { held } = useCounts();
  return (Object.hasOwn(held, agent) && held[agent]) || "running";
}

export function StateBadge({ agent }: { agent: string }) {
  const state = useAgentState(agent);
  if (state === "running") return null;
  const { label, tone, icon: Icon } = HELD_LOOKS[state];
  return (
    <Badge tone={tone}>
      <Icon /> {label}
    </Badge>
  );
}

export function StateButton({ status }: { status: StatusWithBudget }) {
  const { name: agent, state, testState, alert } = status;
  const { org, may } = useWorkspace();
  const act = useAction();
  if (!may("operator")) return null;
  return state !== "running" || testState !== "running" ? (
    <Button
      onClick={() => act(() => resumeAgentAction(org, agent, { alert }), `${agent} is resumed`)}
    >
      <Play /> Resume agent
    </Button>
  ) : (
    <Button onClick={() => act(() => suspendAgentAction(org, agent), `${agent} is suspended`)}>
      <Pause /> Suspend agent
    </Button>
  );
}
