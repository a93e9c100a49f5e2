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
      description="An escalation that waits longer is flagged as long pending. An agent can have its own."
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
  windowDays: "How far back repeats, agreement and findings look.",
  repeatCount: "How many times one decision is asked in the window.",
  agreement: "The 95% Wilson lower bound on accepting the suggestion. 0.8 takes 16 out of 16.",
  rubberStampSeconds: "Reliable agreement with a shorter median review proves nothing.",
  similarity:
    "Wordings this similar are checked, then grouped or offered. A change regroups what is stored.",
};

const THRESHOLD_NAMES = Object.keys(THRESHOLD_LABELS) as (keyof Thresholds)[];

export function ThresholdsCard({ thresholds }: { thresholds: Thresholds }) {
  const { org } = useWorkspace();
  const draft = useDraft(formatNumbers(THRESHOLD_NAMES, thresholds));
  return (
    <Card
      title="Thresholds"
      description="For the flags repeated, should have acted and rubber stamping."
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
      "A person approves each call, whatever an agent is allowed. No standing answer does, and steady agreement is not flagged.",
  },
  twoPerson: {
    title: "Two-person approval",
    description:
      "The same, but two different people must approve the same arguments. It applies to what already waits.",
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
          hint="One on each line."
          separator={/[\n,]/}
          items={draft.values.tools}
          onChange={(names) => draft.update({ tools: names })}
        />
      </SettingsForm>
    </Card>
  );
}
