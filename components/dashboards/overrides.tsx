import type { Metrics } from "@/lib/insights/metrics/schema";
import { Agreements, Counts, Rates } from "./bar-list";
import { Chart } from "./chart";
import { Lines } from "./chart-marks";
import { asPercent } from "./format";
import { Panel, Panels } from "./panel";
import { OVERRIDE_RATE } from "./series";
import { Fraction, type Tile, Tiles } from "./tiles";

export const OVERRIDE_RATE_TILE: Tile = {
  label: "Override rate",
  explanation:
    "How often a person's decision differed from the agent's suggestion, where the agent made one. A proposed call counts as a suggestion.",
  opens: "suggested",
  value: ({ override }) => override.rate,
  format: asPercent,
  detail: ({ override: { overridden, of }, items }) => (
    <Fraction part={[overridden, items.overridden]} whole={[of, items.suggested]} />
  ),
};

const TILES: Tile[] = [
  OVERRIDE_RATE_TILE,
  {
    label: "Overridden",
    explanation:
      "Decisions in which a person chose another option, answered in their own words, edited or rejected the call, or marked the assumption as wrong. A note alone is not an override.",
    opens: "overridden",
    value: ({ override }) => override.overridden,
  },
  {
    label: "Human decisions",
    explanation:
      "All decisions that people made, with or without a suggestion. Standing answers, returns, withdrawals and expiries are left out.",
    opens: "humanDecisions",
    value: ({ humanDecisions }) => humanDecisions,
  },
  {
    label: "In bulk",
    explanation:
      "Decisions that a person made for several escalations at once. They do not count towards the flags “Should have acted” and “Rubber stamping”.",
    opens: "bulkDecisions",
    value: ({ bulkDecisions }) => bulkDecisions,
  },
];

const BREAKDOWNS = [
  ["byAgent", "By agent", "Whose suggestions people correct."],
  ["byTool", "By tool", "Which proposed calls people correct."],
  [
    "byReviewer",
    "By reviewer",
    "Who corrects the agents, and how many suggestions each person has judged.",
  ],
  ["byGap", "By gap", "The gap is the reason why the agent stopped to ask."],
  ["byLabel", "By label", "An escalation counts under each of its labels."],
] as const;

export function OverrideRateOverTime({ metrics }: { metrics: Metrics }) {
  return (
    <Panel
      title="Override rate over time"
      explanation={`The rate among each ${metrics.step}'s decisions. A break in the line means that no suggestion was judged.`}
      table="series"
    >
      <Chart metrics={metrics} series={[OVERRIDE_RATE]} marks={Lines} isRate />
    </Panel>
  );
}

export function Overrides({ metrics }: { metrics: Metrics }) {
  const { overrides } = metrics;
  return (
    <>
      <Tiles metrics={metrics} tiles={TILES} />
      <OverrideRateOverTime metrics={metrics} />
      <Panels>
        <Panel
          title="How people overrode"
          explanation="Each override counts once."
          table="overrides.byWay"
        >
          <Counts slices={overrides?.byWay} />
        </Panel>
        {BREAKDOWNS.map(([name, title, explanation]) => (
          <Panel key={name} title={title} explanation={explanation} table={`overrides.${name}`}>
            <Rates slices={overrides?.[name]} />
          </Panel>
        ))}
        <Panel
          title="Agreement against review time"
          explanation="How often people accepted the suggestion, by how long they had the escalation open. Answers sent through the API have no review time."
          table="overrides.byReviewTime"
        >
          <Agreements slices={overrides?.byReviewTime} />
        </Panel>
        <Panel
          title="Confidence against being right"
          explanation="How often people accepted the suggestion, by how sure the agent said it was."
          table="overrides.byConfidence"
        >
          <Agreements slices={overrides?.byConfidence} withClaim />
        </Panel>
      </Panels>
    </>
  );
}
