"use client";

import { updateAgentAction } from "@/app/(console)/[org]/agents/actions";
import { BUDGET_NAMES } from "@/lib/gate/limits/budget";
import { DEFAULT_COOLDOWN_SECONDS, DEFAULT_ERROR_WINDOW } from "@/lib/gate/limits/health";
import { LIMIT_LABELS } from "@/lib/gate/limits/wording";
import type { LimitName, Limits } from "@/lib/settings/limits";
import { SettingsForm } from "../settings/settings-form";
import { formatNumbers, parseNumbers, useDraft } from "../settings/use-draft";
import { useWorkspace } from "../shell/workspace";
import { Card } from "../ui/card";
import { Field } from "../ui/form";

interface Group {
  title: string;
  description: string;
  names: LimitName[];
}

const GROUPS: Group[] = [
  {
    title: "Budget",
    description:
      "When a call or run would exceed a limit, it is refused and the agent is suspended. Days end at midnight, UTC.",
    names: BUDGET_NAMES,
  },
  {
    title: "Health and confidence",
    description:
      "A failed health check suspends the agent. After the agent is resumed, that check is paused for the cooldown. Low confidence only raises an alert.",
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
  repeatedCalls: "Calls with the same tool and arguments. Try 3.",
  loopRepeats: "A loop repeats two to eight calls. Try 3.",
  emptyReplies: "Try 3.",
  errorRate: "From 0 to 1. Try 0.5.",
  minConfidence: "From 0 to 1. Try 0.6.",
};

const DEFAULTS: Limits = {
  errorWindow: DEFAULT_ERROR_WINDOW,
  cooldownSeconds: DEFAULT_COOLDOWN_SECONDS,
};

interface Props {
  agent: string;
  limits: Limits;
}

function LimitsCard({
  agent,
  limits,
  group: { title, description, names },
}: Props & { group: Group }) {
  const { org } = useWorkspace();
  const draft = useDraft(formatNumbers(names, limits));
  return (
    <Card title={title} description={description}>
      <SettingsForm
        draft={draft}
        needs="manager"
        labels={LIMIT_LABELS}
        save={(edits) => updateAgentAction(org, agent, { limits: parseNumbers(edits) }, { limits })}
      >
        <div className="grid grid-cols-2 gap-3 sm:grid-cols-3">
          {names.map((name) => (
            <Field
              key={name}
              label={LIMIT_LABELS[name]}
              name={`limits.${name}`}
              hint={HINTS[name]}
              type="number"
              step="any"
              required={false}
              {...draft.bind(name)}
              placeholder={String(DEFAULTS[name] ?? "Off")}
            />
          ))}
        </div>
      </SettingsForm>
    </Card>
  );
}

export function AgentLimits(props: Props) {
  return GROUPS.map((group) => <LimitsCard key={group.title} group={group} {...props} />);
}
