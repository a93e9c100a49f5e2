import clsx from "clsx";
import type { Metrics, Totals } from "@/lib/insights/metrics/schema";
import { ItemsLink } from "../ui/org-link";
import { asCount, type Format } from "./format";

export interface Tile {
  label: string;
  explanation: string;
  /** Which of the totals' lists it opens. */
  opens: string;
  value: (totals: Totals) => number | null;
  format?: Format;
  /** Beside the value, such as its denominator. */
  detail?: (totals: Totals) => string | false;
}

export function Tiles({ metrics, tiles }: { metrics: Metrics; tiles: Tile[] }) {
  return (
    <div
      className={clsx(
        "grid grid-cols-2 gap-3",
        tiles.length === 4 ? "xl:grid-cols-4" : "md:grid-cols-3",
      )}
    >
      {tiles.map(({ label, explanation, opens, value, format = asCount, detail }) => (
        <section key={label} aria-label={label} className="rounded-xl border p-4">
          <h2 className="font-medium">{label}</h2>
          <ItemsLink
            items={metrics.items[opens]}
            className="group mt-1 flex w-fit flex-wrap items-baseline gap-x-2 tabular-nums"
          >
            <span className="font-semibold text-xl group-hover:underline">
              {format(value(metrics))}
            </span>{" "}
            <span className="text-soft">{detail?.(metrics)}</span>
          </ItemsLink>
          <ItemsLink
            items={metrics.previous.items[opens]}
            className="block w-fit text-soft text-xs tabular-nums leading-6 hover:underline"
          >
            Before: {format(value(metrics.previous)).toLowerCase()}
          </ItemsLink>
          <p className="mt-2 text-soft text-xs">{explanation}</p>
        </section>
      ))}
    </div>
  );
}
