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
  explanation: "New escalations in the range. A retry, or an alert that folded, counts once.",
  opens: "raised",
  value: ({ raised }) => raised,
};

const TILES: Tile[] = [
  RAISED_TILE,
  {
    label: "By standing answers",
    explanation: "Decided at once. The time saved is an estimate, from people's medians.",
    opens: "ruleDecisions",
    value: ({ ruleDecisions }) => ruleDecisions,
    detail: ({ saved: { waiting, review } }) =>
      !!waiting &&
      `saved ${asDuration(waiting)} of waiting${review ? `, ${asDuration(review)} of review` : ""}`,
  },
  {
    label: "Expired",
    explanation: "The agent's deadline passed before anyone decided.",
    opens: "expired",
    better: "down",
    value: ({ expired }) => expired,
  },
];

const BREAKDOWNS = [
  ["topRepeats", "Top repeats", "The decisions that reached people most often."],
  ["byStandingAnswer", "What standing answers saved", "Escalations that never reached a person."],
  ["byKind", "By kind", "What was raised."],
  ["byGap", "By gap", "Why the run stopped."],
  ["byAgent", "By agent", "Who raised it."],
  ["resolvedBySpecialist", "Resolved by other agents", "Routed to an agent, which answered."],
  [
    "bouncedBySpecialist",
    "Bounced by other agents",
    "Routed to an agent, which handed it back or did not answer before people did.",
  ],
  ["expiredByAgent", "Expiries by agent", "Whose deadlines passed unanswered."],
] as const;

export function Volume({ metrics }: { metrics: Metrics }) {
  return (
    <>
      <Tiles metrics={metrics} tiles={TILES} />
      <Panel title="Volume over time" explanation={`For each ${metrics.step}.`} table="series">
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
