"use client";

import { updateAgentAction } from "@/app/(console)/[org]/agents/actions";
import { BUDGET_NAMES } from "@/lib/policy/limits/budget";
import { DEFAULT_COOLDOWN_SECONDS, DEFAULT_ERROR_WINDOW } from "@/lib/policy/limits/health";
import type { LimitName, Limits } from "@/lib/policy/limits/schema";
import { LIMIT_LABELS } from "@/lib/policy/limits/wording";
import { Restricted } from "../settings/restricted";
import { useSaved } from "../settings/use-saved";
import { useWorkspace } from "../shell/workspace";
import { Card } from "../ui/card";
import { Field, Form } from "../ui/form";

interface Group {
  title: string;
  description: string;
  names: LimitName[];
}

const GROUPS: Group[] = [
  {
    title: "Budget",
    description:
      "The call or run that would cross a limit is refused, and the agent is suspended. Days end at midnight, UTC.",
    names: BUDGET_NAMES,
  },
  {
    title: "Health and confidence",
    description:
      "A health check suspends the agent, then rests for the cooldown once it is resumed. Low confidence only raises an alert.",
    names: [
      "repeatedCalls",
      "loopRepeats",
      "emptyReplies",
      "errorRate",
      "errorWindow",
      "cooldownSeconds",
      "minConfidence",
    ],
  },
];

const HINTS: Partial<Record<LimitName, string>> = {
  repeatedCalls: "Same tool and arguments. Try 3.",
  loopRepeats: "Of two to eight calls. Try 3.",
  emptyReplies: "Try 3.",
  errorRate: "From 0 to 1. Try 0.5.",
  minConfidence: "From 0 to 1. Try 0.6.",
};

const DEFAULTS: Limits = {
  errorWindow: DEFAULT_ERROR_WINDOW,
  cooldownSeconds: DEFAULT_COOLDOWN_SECONDS,
};

export function AgentLimits({ agent, limits }: { agent: string; limits: Limits }) {
  const { org } = useWorkspace();
  const saved = useSaved();
  async function save(values: Record<string, string>) {
    const change = Object.entries(values).map(([name, value]) => [
      name.split(".")[1],
      value ? Number(value) : null,
    ]);
    return updateAgentAction(org, agent, { limits: Object.fromEntries(change) });
  }
  return GROUPS.map(({ title, description, names }) => (
    <Card key={title} title={title} description={description}>
      <Restricted to="manager">
        <Form action={save} submit="Save" onDone={saved}>
          <div className="grid grid-cols-2 gap-3 sm:grid-cols-3">
            {names.map((name) => (
              <Field
                key={`${name} ${limits[name]}`}
                label={LIMIT_LABELS[name]}
                name={`limits.${name}`}
                hint={HINTS[name]}
                type="number"
                step="any"
                min={0}
                required={false}
                defaultValue={limits[name]}
                placeholder={String(DEFAULTS[name] ?? "Off")}
              />
            ))}
          </div>
        </Form>
      </Restricted>
    </Card>
  ));
}
