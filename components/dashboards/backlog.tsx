import type { Metrics } from "@/lib/insights/metrics/schema";
import { OrgLink } from "../ui/org-link";
import { Prose } from "../value/text";
import { Counts } from "./bar-list";
import { Chart } from "./chart";
import { Columns, Lines } from "./chart-marks";
import { asDuration, asPercent } from "./format";
import { Nothing, Panel, Panels } from "./panel";
import { CLOSED, PENDING, RAISED } from "./series";
import { Fraction, type Tile, Tiles } from "./tiles";

export const PENDING_TILE: Tile = {
  label: "Pending",
  explanation: "Waiting for a person at the end of the range.",
  opens: "pending",
  better: "down",
  value: ({ pending }) => pending,
  detail: ({ oldestPending }) => oldestPending !== null && `oldest ${asDuration(oldestPending)}`,
};

export const MEDIAN_WAIT_TILE: Tile = {
  label: "Time to answer, median",
  explanation: "From raised to decided by a person. It leaves out what still waits.",
  opens: "humanDecisions",
  value: ({ timeToAnswer }) => timeToAnswer.p50,
  better: "down",
  format: asDuration,
  detail: ({ oldestPending }) =>
    oldestPending !== null && `one has waited ${asDuration(oldestPending)}`,
};

const TILES: Tile[] = [
  PENDING_TILE,
  {
    label: "Long pending",
    explanation: "Waiting at the end of the range, and past its target by then.",
    opens: "longPending",
    better: "down",
    value: ({ longPending }) => longPending,
  },
  {
    label: "Not picked up",
    explanation: "Decided in the range, and still unread by the agent.",
    opens: "notPickedUp",
    value: ({ notPickedUp }) => notPickedUp,
  },
  MEDIAN_WAIT_TILE,
  {
    label: "Time to answer, p90",
    explanation: "Nine in ten human decisions came this soon.",
    opens: "humanDecisions",
    value: ({ timeToAnswer }) => timeToAnswer.p90,
    better: "down",
    format: asDuration,
  },
  {
    label: "Within target",
    explanation: "Human decisions made before the target ran out.",
    opens: "withinTarget",
    value: ({ withinTarget }) => withinTarget.rate,
    format: asPercent,
    better: "up",
    detail: ({ withinTarget: { met, of }, items }) => (
      <Fraction part={[met, items.withinTarget]} whole={[of, items.humanDecisions]} />
    ),
  },
];

const BREAKDOWNS = [
  ["byUrgency", "Pending by urgency", "As the agents marked them."],
  ["byAgent", "Pending by agent", "Whose work is held up."],
  ["byAssignee", "Pending by assignee", "By the person who last had it."],
  ["byTeam", "Pending by team", "By the team that last had it."],
] as const;

function Oldest({ oldest = [] }: { oldest?: NonNullable<Metrics["backlog"]>["oldest"] }) {
  if (oldest.length === 0) return <Nothing />;
  return (
    <ol className="-mx-2">
      {oldest.map(({ id, title, agent, age }) => (
        <li key={id}>
          <OrgLink
            path={`escalations/${id}`}
            className="flex items-baseline gap-3 rounded-md px-2 py-1 hover:bg-inset"
          >
            <span className="flex-1 truncate">
              <Prose text={title} />
            </span>
            <span className="max-w-32 truncate text-soft text-xs max-sm:hidden">{agent}</span>
            <span className="min-w-20 text-end tabular-nums">{asDuration(age)}</span>
          </OrgLink>
        </li>
      ))}
    </ol>
  );
}

export function PendingOverTime({ metrics }: { metrics: Metrics }) {
  return (
    <Panel
      title="Backlog over time"
      explanation={`Pending at the end of each ${metrics.step}.`}
      table="series"
    >
      <Chart metrics={metrics} series={[PENDING]} marks={Lines} />
    </Panel>
  );
}

export function Backlog({ metrics }: { metrics: Metrics }) {
  const { backlog } = metrics;
  return (
    <>
      <Tiles metrics={metrics} tiles={TILES} />
      <Panels>
        <PendingOverTime metrics={metrics} />
        <Panel
          title="Raised against closed"
          explanation="Closed is decided, returned, withdrawn, expired or recorded."
          table="series"
        >
          <Chart metrics={metrics} series={[RAISED, CLOSED]} marks={Columns} />
        </Panel>
        <Panel title="Pending by age" explanation="At the end of the range." table="backlog.byAge">
          <Counts slices={backlog?.byAge} />
        </Panel>
        <Panel
          title="The oldest"
          explanation="Pending longest at the end of the range."
          table="backlog.oldest"
        >
          <Oldest oldest={backlog?.oldest} />
        </Panel>
        {BREAKDOWNS.map(([name, title, explanation]) => (
          <Panel key={name} title={title} explanation={explanation} table={`backlog.${name}`}>
            <Counts slices={backlog?.[name]} />
          </Panel>
        ))}
      </Panels>
    </>
  );
}
