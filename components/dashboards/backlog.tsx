import type { Metrics } from "@/lib/insights/metrics/schema";
import { OrgLink } from "../ui/org-link";
import { Prose } from "../value/text";
import { Counts } from "./bar-list";
import { Chart } from "./chart";
import { Columns, Lines } from "./chart-marks";
import { asDuration, asPercent } from "./format";
import { EmptyPanel, Panel, Panels } from "./panel";
import { CLOSED, PENDING, RAISED } from "./series";
import { Fraction, type Tile, Tiles } from "./tiles";

export const PENDING_TILE: Tile = {
  label: "Pending",
  explanation: "Escalations that were waiting for a person at the end of the range.",
  opens: "pending",
  better: "down",
  value: ({ pending }) => pending,
  detail: ({ oldestPending }) => oldestPending !== null && `oldest ${asDuration(oldestPending)}`,
};

export const MEDIAN_WAIT_TILE: Tile = {
  label: "Time to answer, median",
  explanation:
    "The time from when an escalation was raised until a person decided it. Escalations that are still waiting are left out.",
  opens: "humanDecisions",
  value: ({ timeToAnswer }) => timeToAnswer.p50,
  better: "down",
  format: asDuration,
  detail: ({ oldestPending }) =>
    oldestPending !== null && `oldest pending ${asDuration(oldestPending)}`,
};

const TILES: Tile[] = [
  PENDING_TILE,
  {
    label: "Long pending",
    explanation:
      "Escalations that were waiting at the end of the range, and had passed their target by then.",
    opens: "longPending",
    better: "down",
    value: ({ longPending }) => longPending,
  },
  {
    label: "Not picked up",
    explanation:
      "Escalations that were decided in the range, and whose outcome the agent has not picked up.",
    opens: "notPickedUp",
    value: ({ notPickedUp }) => notPickedUp,
  },
  MEDIAN_WAIT_TILE,
  {
    label: "Time to answer, p90",
    explanation: "Nine in ten human decisions were made within this time.",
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
  ["byUrgency", "Pending by urgency", "The urgency that the agents gave their escalations."],
  ["byAgent", "Pending by agent", "The agents whose work is held up."],
  ["byAssignee", "Pending by assignee", "The person to whom each escalation was last assigned."],
  ["byTeam", "Pending by team", "The team to which each escalation was last assigned."],
] as const;

function Oldest({ oldest = [] }: { oldest?: NonNullable<Metrics["backlog"]>["oldest"] }) {
  if (oldest.length === 0) return <EmptyPanel />;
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
      explanation={`Escalations pending at the end of each ${metrics.step}.`}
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
          explanation="An escalation closes when it is decided, returned, withdrawn or recorded, or when it expires."
          table="series"
        >
          <Chart metrics={metrics} series={[RAISED, CLOSED]} marks={Columns} />
        </Panel>
        <Panel
          title="Pending by age"
          explanation="How long escalations had waited at the end of the range."
          table="backlog.byAge"
        >
          <Counts slices={backlog?.byAge} />
        </Panel>
        <Panel
          title="The oldest"
          explanation="The escalations that had waited longest at the end of the range."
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
