import type { Metrics } from "@/lib/insights/metrics/schema";
import { OrgLink } from "../ui/org-link";
import { MEDIAN_WAIT_TILE, PENDING_TILE, PendingOverTime } from "./backlog";
import { Counts } from "./bar-list";
import { asCount } from "./format";
import { OVERRIDE_RATE_TILE, OverrideRateOverTime } from "./overrides";
import { Panels } from "./panel";
import { Figure, Tiles } from "./tiles";
import { RAISED_TILE } from "./volume";

const TILES = [OVERRIDE_RATE_TILE, PENDING_TILE, MEDIAN_WAIT_TILE, RAISED_TILE];
const AGENTS_SHOWN = 3;

const FLAG_TILES = [
  {
    flag: "long_pending",
    table: "longPendingByAgent",
    detail: "waiting now",
    explanation:
      "Escalations that are waiting now and have passed their target, whenever they were raised.",
  },
  {
    flag: "repeated",
    table: "repeatedByAgent",
    detail: "raised in this range",
    explanation:
      "Escalations that ask for the same decision again and again. One standing answer could settle each of those decisions.",
  },
  {
    flag: "should_have_acted",
    table: "shouldHaveActedByAgent",
    detail: "raised in this range",
    explanation:
      "Escalations that the agent did not need to raise. A reviewer said so, the call was already allowed, or people reliably accept the agent's suggestion in such cases.",
  },
] as const;

function Flags({ overview }: { overview: Metrics["overview"] }) {
  return (
    <div className="grid grid-cols-1 gap-3 md:grid-cols-3">
      {FLAG_TILES.map(({ flag, table, ...words }) => {
        const total = overview?.flags.find(({ items }) => items.flag === flag);
        return (
          total && (
            <Figure
              key={flag}
              label={total.label}
              items={total.items}
              reading={asCount(total.count)}
              {...words}
            >
              {total.count > 0 && (
                <div className="mt-2">
                  <Counts slices={overview?.[table]} firstShown={AGENTS_SHOWN} />
                </div>
              )}
            </Figure>
          )
        );
      })}
    </div>
  );
}

export function Overview({ metrics }: { metrics: Metrics }) {
  return (
    <>
      <Tiles metrics={metrics} tiles={TILES} />
      <Panels>
        <OverrideRateOverTime metrics={metrics} />
        <PendingOverTime metrics={metrics} />
      </Panels>
      <div className="flex items-baseline justify-between">
        <h2 className="font-semibold text-base">Flags</h2>
        <OrgLink path="findings" className="link">
          See their fixes in Findings
        </OrgLink>
      </div>
      <Flags overview={metrics.overview} />
    </>
  );
}
