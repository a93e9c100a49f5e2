import type { Metrics } from "@/lib/insights/metrics/schema";
import { OrgLink } from "../ui/org-link";
import { Prose } from "../value/text";
import { Counts } from "./bar-list";
import { ColumnChart, type Series } from "./column-chart";
import { asDuration, asPercent } from "./format";
import { Nothing, Panel, Panels } from "./panel";
import { type Tile, Tiles } from "./tiles";

const TILES: Tile[] = [
  {
    label: "Pending",
    explanation: "Waiting for a person at the end of the range.",
    opens: "pending",
    value: ({ pending }) => pending,
    detail: ({ oldestPending }) => oldestPending !== null && `oldest ${asDuration(oldestPending)}`,
  },
  {
    label: "Long pending",
    explanation: "Of those, the ones past their target.",
    opens: "longPending",
    value: ({ longPending }) => longPending,
  },
  {
    label: "Not picked up",
    explanation: "Decided in the range, and still unread by the agent.",
    opens: "notPickedUp",
    value: ({ notPickedUp }) => notPickedUp,
  },
  {
    label: "Time to answer, median",
    explanation: "From raised to decided by a person. It leaves out what still waits.",
    opens: "humanDecisions",
    value: ({ timeToAnswer }) => timeToAnswer.p50,
    format: asDuration,
    detail: ({ oldestPending }) =>
      oldestPending !== null && `one has waited ${asDuration(oldestPending)}`,
  },
  {
    label: "Time to answer, p90",
    explanation: "Nine in ten human decisions came this soon.",
    opens: "humanDecisions",
    value: ({ timeToAnswer }) => timeToAnswer.p90,
    format: asDuration,
  },
  {
    label: "Within target",
    explanation: "Human decisions made before the target ran out.",
    opens: "withinTarget",
    value: ({ withinTarget }) => withinTarget.rate,
    format: asPercent,
    detail: ({ withinTarget: { met, of } }) => of > 0 && `${met} of ${of}`,
  },
];

const PENDING: Series[] = [
  { label: "Pending", colour: "bg-data-1", opens: "pending", value: ({ pending }) => pending },
];

const FLOW: Series[] = [
  { label: "Raised", colour: "bg-data-1", opens: "raised", value: ({ raised }) => raised },
  { label: "Closed", colour: "bg-data-2", opens: "closed", value: ({ closed }) => closed },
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

export function Backlog({ metrics }: { metrics: Metrics }) {
  const { backlog, step } = metrics;
  return (
    <>
      <Tiles metrics={metrics} tiles={TILES} />
      <Panels>
        <Panel title="Pending over time" explanation={`At the end of each ${step}.`} table="series">
          <ColumnChart metrics={metrics} series={PENDING} />
        </Panel>
        <Panel
          title="Raised against closed"
          explanation="Closed is decided, returned, withdrawn, expired or recorded."
          table="series"
        >
          <ColumnChart metrics={metrics} series={FLOW} />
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
