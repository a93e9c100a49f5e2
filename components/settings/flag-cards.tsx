"use client";

import type { ReactNode } from "react";
import { updatePolicyAction } from "@/app/(console)/[org]/settings/actions";
import { DEFAULT_TARGETS, type Targets, type Thresholds } from "@/lib/policy/thresholds";
import { useWorkspace } from "../shell/workspace";
import { Card } from "../ui/card";
import { Field, Form } from "../ui/form";
import { Restricted } from "./restricted";
import { TargetFields, targetsFrom } from "./target-fields";
import { useSaved } from "./use-saved";

interface PolicyCardProps {
  title: string;
  description: string;
  change: (values: Record<string, string>) => object;
  children: ReactNode;
}

function PolicyCard({ title, description, change, children }: PolicyCardProps) {
  const { org } = useWorkspace();
  const saved = useSaved();
  return (
    <Card title={title} description={description}>
      <Restricted to="manager">
        <Form
          action={(values) => updatePolicyAction(org, change(values))}
          submit="Save"
          onDone={saved}
        >
          {children}
        </Form>
      </Restricted>
    </Card>
  );
}

export function TargetsCard({ targets }: { targets: Targets }) {
  return (
    <PolicyCard
      title="Targets"
      description="An escalation that waits longer is flagged as long pending. An agent can have its own."
      change={(values) => ({ targets: targetsFrom(values) })}
    >
      <TargetFields own={targets} inherited={DEFAULT_TARGETS} />
    </PolicyCard>
  );
}

const THRESHOLDS: Record<
  keyof Thresholds,
  { label: string; hint: string; min: number; max: number; step: number | "any" }
> = {
  windowDays: {
    label: "Window, days",
    hint: "How far back repeats, agreement and findings look.",
    min: 1,
    max: 365,
    step: 1,
  },
  repeatCount: {
    label: "Repeated from",
    hint: "How many times one decision is asked in the window.",
    min: 2,
    max: 10_000,
    step: 1,
  },
  agreement: {
    label: "Reliable agreement",
    hint: "The 95% Wilson lower bound on accepting the suggestion. 0.8 takes 16 out of 16.",
    min: 0.5,
    max: 1,
    step: "any",
  },
  rubberStampSeconds: {
    label: "Rubber stamping under, seconds",
    hint: "Reliable agreement with a shorter median review proves nothing.",
    min: 0,
    max: 3600,
    step: "any",
  },
  similarity: {
    label: "Looks alike from",
    hint: "Wordings this similar are checked, then grouped or offered. A change regroups what is stored.",
    min: 0.3,
    max: 1,
    step: "any",
  },
};

export function ThresholdsCard({ thresholds }: { thresholds: Thresholds }) {
  return (
    <PolicyCard
      title="Thresholds"
      description="For the flags repeated, should have acted and rubber stamping."
      change={(values) => ({ thresholds: values })}
    >
      <div className="grid gap-3 sm:grid-cols-2">
        {Object.entries(THRESHOLDS).map(([name, field]) => (
          <Field
            key={name}
            name={name}
            type="number"
            defaultValue={thresholds[name as keyof Thresholds]}
            {...field}
          />
        ))}
      </div>
    </PolicyCard>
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
  return (
    <PolicyCard
      {...TOOL_LISTS[list]}
      change={({ names = "" }) => ({ [list]: names.split(/[\n,]/).filter((name) => name.trim()) })}
    >
      <Field label="Tools" name="names" hint="One on each line.">
        {(control) => (
          <textarea
            {...control}
            rows={3}
            spellCheck={false}
            defaultValue={tools.join("\n")}
            className="control block font-mono text-xs"
          />
        )}
      </Field>
    </PolicyCard>
  );
}
