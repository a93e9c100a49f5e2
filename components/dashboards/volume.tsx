import type { Metrics } from "@/lib/insights/metrics/schema";
import { Counts } from "./bar-list";
import { Chart } from "./chart";
import { Columns } from "./chart-marks";
import { asDuration } from "./format";
import { Panel, Panels } from "./panel";
import { BY_RULES, RAISED } from "./series";
import { type Tile, Tiles } from "./tiles";

export const RAISED_TILE: Tile = {
  label: "Raised",
  explanation:
    "New escalations in the range. Retries, and repeats of an open alert, are not counted again.",
  opens: "raised",
  value: ({ raised }) => raised,
};

const TILES: Tile[] = [
  RAISED_TILE,
  {
    label: "By standing answers",
    explanation:
      "Escalations that a standing answer decided at once. The time saved is estimated from the median waiting and review times of human decisions.",
    opens: "ruleDecisions",
    value: ({ ruleDecisions }) => ruleDecisions,
    detail: ({ saved: { waiting, review } }) =>
      !!waiting &&
      `saved ${asDuration(waiting)} of waiting${review ? `, ${asDuration(review)} of review` : ""}`,
  },
  {
    label: "Expired",
    explanation: "Escalations whose deadline, set by the agent, passed before anyone decided.",
    opens: "expired",
    better: "down",
    value: ({ expired }) => expired,
  },
];

const BREAKDOWNS = [
  ["topRepeats", "Top repeats", "The decisions that reached people most often."],
  ["byStandingAnswer", "What standing answers saved", "Escalations that never reached a person."],
  ["byKind", "By kind", "The kinds of escalation that agents raised."],
  ["byGap", "By gap", "The gap is the reason why the agent stopped to ask."],
  ["byAgent", "By agent", "The agents that raised the escalations."],
  [
    "resolvedBySpecialist",
    "Resolved by other agents",
    "Escalations that were routed to another agent, which answered them.",
  ],
  [
    "bouncedBySpecialist",
    "Bounced by other agents",
    "Escalations that were routed to another agent, which handed them back or did not answer before people did.",
  ],
  [
    "expiredByAgent",
    "Expiries by agent",
    "The agents whose escalations expired without an answer.",
  ],
] as const;

export function Volume({ metrics }: { metrics: Metrics }) {
  return (
    <>
      <Tiles metrics={metrics} tiles={TILES} />
      <Panel
        title="Volume over time"
        explanation={`The number of escalations in each ${metrics.step}.`}
        table="series"
      >
        <Chart metrics={metrics} series={[RAISED, BY_RULES]} marks={Columns} />
      </Panel>
      <Panels>
        {BREAKDOWNS.map(([name, title, explanation]) => (
          <Panel key={name} title={title} explanation={explanation} table={`volume.${name}`}>
            <Counts slices={metrics.volume?.[name]} />
          </Panel>
        ))}
      </Panels>
    </>
  );
}
