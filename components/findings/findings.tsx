"use client";

import { CircleAlert, CircleCheck } from "lucide-react";
import { parseAsStringLiteral, useQueryState } from "nuqs";
import type { Finding, FindingState } from "@/lib/findings/schema";
import { humanize } from "@/lib/platform/text";
import { LookAlikesCard } from "../groups/look-alikes";
import { usePolled } from "../live/queries";
import { PageBody } from "../shell/page-body";
import { PageHeader } from "../shell/page-header";
import { EmptyState } from "../ui/empty-state";
import { Skeleton } from "../ui/skeleton";
import { FindingCard } from "./finding-card";

const STATES = ["open", "fixed", "dismissed"] as const satisfies FindingState[];

const LEADS: Record<FindingState, string> = {
  open: "Each finding suggests a change that would make agents ask less. Those that have cost the most waiting and review time come first.",
  fixed:
    "These fixes are in force. A finding opens again if its fix is revoked, or if its cause is still there after one window (see Settings → Flags).",
  dismissed:
    "A dismissed finding is set aside for one window (see Settings → Flags). After that, it opens again if it still applies.",
};

export function Findings() {
  const [state] = useQueryState("state", parseAsStringLiteral(STATES).withDefault("open"));
  const { data, error } = usePolled<{ items: Finding[] }>(`findings?state=${state}`, 5000);
  const tabs = STATES.map((name) => ({
    label: humanize(name),
    path: `findings?state=${name}`,
    current: name === state,
  }));
  return (
    <>
      <PageHeader title="Findings" tabs={tabs} />
      <PageBody width="max-w-3xl">
        <p className="text-soft">{LEADS[state]}</p>
        {!data && error && (
          <EmptyState icon={CircleAlert} title="Findings could not load" text={error.message} />
        )}
        {!data && !error && [1, 2, 3].map((card) => <Skeleton key={card} className="h-36" />)}
        {data?.items.length === 0 && (
          <EmptyState
            icon={CircleCheck}
            title={state === "open" ? "Nothing to fix" : `Nothing ${state}`}
            text="Findings appear when escalations repeat, wait too long or ask what the agent could have decided itself."
          />
        )}
        <ul aria-label="Findings" className="space-y-3">
          {data?.items.map((finding) => (
            <FindingCard key={finding.id} finding={finding} />
          ))}
        </ul>
        {state === "open" && <LookAlikesCard />}
      </PageBody>
    </>
  );
}
