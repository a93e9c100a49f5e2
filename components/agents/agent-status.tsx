"use client";

import { useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { BUDGETS, WARNING_SHARE } from "@/lib/gate/limits/budget";
import { formatPercent, warnOfSpentBudget } from "@/lib/gate/limits/wording";
import type { StatusWithBudget as Status } from "@/lib/gate/resume-preview";
import { formatNumber } from "@/lib/platform/text";
import type { Limits } from "@/lib/settings/limits";
import { readJson } from "../live/queries";
import { useWorkspace } from "../shell/workspace";
import { Card } from "../ui/card";
import { Notice } from "../ui/notice";
import { OrgLink } from "../ui/org-link";
import { StateButton } from "./agent-state";

const TODAY = { runsPerDay: "Runs", toolCallsPerDay: "Tool calls", costPerDay: "Cost" } as const;
const REFRESH_MS = 5000;

const CONSEQUENCES = {
  suspended: "Its calls and runs wait until a person resumes the agent.",
  stopped: "The gate denies everything until a person resumes the agent.",
};

function Usage({ label, spent, limit }: { label: string; spent: number; limit?: number }) {
  const share = limit === undefined ? 0 : Math.min(1, spent / limit || 0);
  const isNear = share >= WARNING_SHARE;
  return (
    <div>
      <dt className="text-soft text-xs">{label} today</dt>
      <dd className="tabular-nums">
        <span className="font-semibold text-lg">{formatNumber(spent)}</span>
        {limit !== undefined && (
          <>
            <span className="text-soft"> of {formatNumber(limit)}</span>
            <span className="mt-1 block h-1.5 overflow-hidden rounded-full bg-hover">
              <span
                className={clsx("block h-full", isNear ? "bg-caution" : "bg-accent-fill")}
                style={{ width: formatPercent(share) }}
              />
            </span>
            {isNear && (
              <span className="text-caution text-xs">{Math.floor(share * 100)}% used</span>
            )}
          </>
        )}
      </dd>
    </div>
  );
}

export function AgentStatus({ initial, limits }: { initial: Status; limits: Limits }) {
  const { org } = useWorkspace();
  const status = useQuery({
    queryKey: [org, "status", initial.name],
    queryFn: () => readJson<Status>(org, `agents/${initial.name}`),
    initialData: initial,
    refetchInterval: REFRESH_MS,
  }).data;
  const { name, state, testState, alert, today } = status;
  return (
    <Card
      title="Status"
      description="These figures count the calls and runs that the agent reports to the gate."
      action={<StateButton status={status} />}
    >
      <div className="space-y-4">
        {state !== "running" && (
          <Notice tone={state === "stopped" ? "danger" : "caution"} role="status">
            <p>
              {name} is {state}. {CONSEQUENCES[state]}{" "}
              <OrgLink path={`escalations/${alert}`} className="underline">
                See why
              </OrgLink>
            </p>
            {status.budget?.tripsAgain && <p>{warnOfSpentBudget(name, status.budget)}</p>}
          </Notice>
        )}
        {testState !== "running" && <Notice tone="neutral">Its test keys are {testState}.</Notice>}
        <dl className="grid grid-cols-3 gap-4">
          {(Object.keys(TODAY) as (keyof typeof TODAY)[]).map((budget) => (
            <Usage
              key={budget}
              label={TODAY[budget]}
              spent={today[BUDGETS[budget].measure]}
              limit={limits[budget]}
            />
          ))}
        </dl>
      </div>
    </Card>
  );
}
