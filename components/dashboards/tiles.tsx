import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import type { Metrics, Totals } from "@/lib/insights/metrics/schema";
import { Badge } from "../ui/badge";
import { ItemsLink } from "../ui/org-link";
import { describeChange } from "./change";
import { asCount, type Format } from "./format";
import { Help } from "./help";

export interface Tile {
  label: string;
  explanation: string;
  /** Which of the totals' lists it opens. */
  opens: string;
  value: (totals: Totals) => number | null;
  format?: Format;
  /** Set only where one direction is plainly good. */
  better?: "up" | "down";
  /** Beside the value, such as its denominator. */
  detail?: (totals: Totals) => ReactNode;
}

type Term = [count: number, items: Totals["items"][string] | undefined];

/** "3 of 40", where each number opens its own items. */
export function Fraction({ part, whole }: { part: Term; whole: Term }) {
  const link = ([count, items]: Term): ReactNode => (
    <ItemsLink
      items={items}
      className="underline decoration-edge underline-offset-2 hover:text-ink"
    >
      {asCount(count)}
    </ItemsLink>
  );
  return (
    whole[0] > 0 && (
      <>
        {link(part)} of {link(whole)}
      </>
    )
  );
}

interface FigureProps {
  label: string;
  explanation: string;
  items?: Record<string, string>;
  reading: string;
  detail?: ReactNode;
  children?: ReactNode;
}

export function Figure({ label, explanation, items, reading, detail, children }: FigureProps) {
  return (
    <section aria-label={label} className="flex min-w-0 flex-col rounded-xl border p-4">
      <div className="flex items-start justify-between gap-2">
        <h2 className="font-medium text-soft">{label}</h2>
        <Help about={label}>{explanation}</Help>
      </div>
      <p className="mt-1 flex flex-wrap items-baseline gap-x-2 tabular-nums">
        <ItemsLink items={items} className="font-semibold text-xl tracking-tight hover:underline">
          {reading}
        </ItemsLink>{" "}
        <span className="text-soft text-xs">{detail}</span>
      </p>
      {children}
    </section>
  );
}

function Comparison({ metrics, tile }: { metrics: Metrics; tile: Tile }) {
  const { value, opens, better, format = asCount } = tile;
  const before = value(metrics.previous);
  if (before === null) return "No earlier data";
  const change = describeChange(value(metrics), before, format);
  const isJudged = better && change?.direction !== "none";
  return (
    <>
      {change && (
        <Badge tone={isJudged ? (change.direction === better ? "good" : "caution") : "neutral"}>
          {change.direction === "up" && <ArrowUp />}
          {change.direction === "down" && <ArrowDown />}
          {change.words}
        </Badge>
      )}{" "}
      <ItemsLink items={metrics.previous.items[opens]} className="leading-6 hover:underline">
        {change ? "from" : "Was"} {format(before)}
      </ItemsLink>
    </>
  );
}

export function TileGrid({ children }: { children: ReactNode[] }) {
  const columns = children.length === 4 ? "xl:grid-cols-4" : "md:grid-cols-3";
  return <div className={`grid grid-cols-2 gap-3 ${columns}`}>{children}</div>;
}

export function Tiles({ metrics, tiles }: { metrics: Metrics; tiles: Tile[] }) {
  return (
    <TileGrid>
      {tiles.map((tile) => {
        const { label, explanation, opens, value, format = asCount, detail } = tile;
        return (
          <Figure
            key={label}
            label={label}
            explanation={explanation}
            items={metrics.items[opens]}
            reading={format(value(metrics))}
            detail={detail?.(metrics)}
          >
            <p className="mt-auto flex min-h-7 pt-1 flex-wrap items-center gap-x-1.5 text-soft text-xs tabular-nums">
              <Comparison metrics={metrics} tile={tile} />
            </p>
          </Figure>
        );
      })}
    </TileGrid>
  );
}
