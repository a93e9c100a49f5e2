"use client";

import { updatePolicyAction } from "@/app/(console)/[org]/settings/actions";
import { DEFAULT_TARGETS, type Targets, type Thresholds } from "@/lib/settings/thresholds";
import { useWorkspace } from "../shell/workspace";
import { Card } from "../ui/card";
import { Field } from "../ui/form";
import { ListField } from "./list-field";
import { SettingsForm } from "./settings-form";
import { TargetsForm } from "./targets-form";
import { formatNumbers, parseNumbers, useDraft } from "./use-draft";

export function TargetsCard({ targets }: { targets: Targets }) {
  const { org } = useWorkspace();
  return (
    <Card
      title="Targets"
      description="An escalation that waits longer than its target is flagged as long pending. Each agent can also have targets of its own."
    >
      <TargetsForm
        own={targets}
        inherited={DEFAULT_TARGETS}
        save={(change, seen) => updatePolicyAction(org, change, seen)}
      />
    </Card>
  );
}

const THRESHOLD_LABELS: Record<keyof Thresholds, string> = {
  windowDays: "Window, days",
  repeatCount: "Repeated from",
  agreement: "Reliable agreement",
  rubberStampSeconds: "Rubber stamping under, seconds",
  similarity: "Looks alike from",
};

const THRESHOLD_HINTS: Record<keyof Thresholds, string> = {
  windowDays: "Repeats, agreement and findings are counted over this many past days.",
  repeatCount: "A decision is flagged as repeated once it is asked this many times in the window.",
  agreement:
    "How consistently people must accept an agent's suggestion, as a 95% Wilson lower bound. To reach 0.8, they must accept 16 out of 16.",
  rubberStampSeconds:
    "Reliable agreement is flagged as rubber stamping if the median review is shorter than this.",
  similarity:
    "Wordings at least this similar are checked, then grouped or offered as look-alikes. Changing this value regroups the stored escalations.",
};

const THRESHOLD_NAMES = Object.keys(THRESHOLD_LABELS) as (keyof Thresholds)[];

export function ThresholdsCard({ thresholds }: { thresholds: Thresholds }) {
  const { org } = useWorkspace();
  const draft = useDraft(formatNumbers(THRESHOLD_NAMES, thresholds));
  return (
    <Card
      title="Thresholds"
      description="These values decide when an escalation is flagged as “Repeated”, “Should have acted” or “Rubber stamping”."
    >
      <SettingsForm
        draft={draft}
        needs="manager"
        labels={THRESHOLD_LABELS}
        save={(edits) =>
          updatePolicyAction(org, { thresholds: parseNumbers(edits) }, { thresholds })
        }
      >
        <div className="grid gap-3 sm:grid-cols-2">
          {THRESHOLD_NAMES.map((name) => (
            <Field
              key={name}
              label={THRESHOLD_LABELS[name]}
              name={`thresholds.${name}`}
              hint={THRESHOLD_HINTS[name]}
              type="number"
              step="any"
              {...draft.bind(name)}
            />
          ))}
        </div>
      </SettingsForm>
    </Card>
  );
}

const TOOL_LISTS = {
  alwaysReview: {
    title: "Always review",
    description:
      "A person must approve every call of these tools, even if the agent is allowed the tool. No standing answer can approve the calls, and they are never flagged as “Should have acted”.",
  },
  twoPerson: {
    title: "Two-person approval",
    description:
      "These tools are always reviewed too, and two different people must approve the same arguments. This also applies to calls that are already waiting.",
  },
};

export function ToolListCard({ list, tools }: { list: keyof typeof TOOL_LISTS; tools: string[] }) {
  const { org } = useWorkspace();
  const draft = useDraft({ tools });
  return (
    <Card {...TOOL_LISTS[list]}>
      <SettingsForm
        draft={draft}
        needs="manager"
        labels={{ tools: "Tools" }}
        save={() => updatePolicyAction(org, { [list]: draft.values.tools }, { [list]: tools })}
      >
        <ListField
          label="Tools"
          name={list}
          hint="Write one tool name on each line."
          separator={/[\n,]/}
          items={draft.values.tools}
          onChange={(names) => draft.update({ tools: names })}
        />
      </SettingsForm>
    </Card>
  );
}
