import type { Metrics, Point } from "@/lib/insights/metrics/schema";
import { ItemsLink } from "../ui/org-link";
import { asCount, type Format, labelOf } from "./format";
import { Legend, Nothing } from "./panel";
import { SeriesTable } from "./series-table";

export interface Series {
  label: string;
  colour: string;
  /** Which of a point's lists a column opens. */
  opens: string;
  value: (point: Point) => number | null;
  detail?: (point: Point) => string;
}

/** A round number at or above the largest value, whose half is round too. */
function ceilingOf(largest: number, isRate: boolean): number {
  if (isRate) return Math.max(0.2, Math.ceil(largest * 5) / 5);
  const unit = Math.ceil(10 ** Math.floor(Math.log10(Math.max(1, largest / 2))) / 2);
  return 2 * unit * Math.max(1, Math.ceil(largest / (2 * unit)));
}

interface Props {
  metrics: Metrics;
  series: Series[];
  format?: Format;
}

/** Each column is a link to its escalations, which is why this is not drawn by a chart library. */
export function ColumnChart({ metrics, series, format = asCount }: Props) {
  const { series: points, step } = metrics;
  const values = points
    .flatMap((point) => series.map(({ value }) => value(point)))
    .filter((value) => value !== null);
  if (values.length === 0) return <Nothing />;
  const ceiling = ceilingOf(Math.max(...values), format !== asCount);
  const marks = [...new Set([0, Math.floor((points.length - 1) / 2), points.length - 1])];
  return (
    <>
      <div
        aria-hidden="true"
        className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-2 text-soft text-xs tabular-nums"
      >
        <div className="-my-2 flex flex-col justify-between text-end">
          {[1, 0.5, 0].map((share) => (
            <span key={share}>{format(ceiling * share)}</span>
          ))}
        </div>
        <div className="relative flex h-40 border-y before:absolute before:inset-x-0 before:top-1/2 before:border-line before:border-t">
          {points.map((point) => (
            <div
              key={point.from}
              className="relative flex min-w-0 flex-1 justify-center hover:bg-hover/60"
            >
              {series.map(({ label, colour, opens, value, detail }) => {
                const height = value(point);
                const reading = `${labelOf(point, step)}, ${label.toLowerCase()}: ${format(height)}${detail?.(point) ?? ""}`;
                return (
                  <ItemsLink
                    key={label}
                    items={point.items[opens]}
                    tabIndex={-1}
                    title={reading}
                    className={`flex items-end ${series.length > 1 ? "w-[38%] max-w-5" : "w-[72%] max-w-10"}`}
                  >
                    {height !== null && (
                      <span
                        className={`min-h-px w-full rounded-t-xs ${colour}`}
                        style={{ height: `${(100 * height) / ceiling}%` }}
                      />
                    )}
                  </ItemsLink>
                );
              })}
            </div>
          ))}
        </div>
        <div className="col-start-2 mt-1 flex justify-between">
          {points
            .filter((_point, place) => marks.includes(place))
            .map((point) => (
              <span key={point.from}>{labelOf(point, step)}</span>
            ))}
        </div>
      </div>
      {series.length > 1 && <Legend entries={series} />}
      <SeriesTable metrics={metrics} series={series} format={format} />
    </>
  );
}
