import clsx from "clsx";
import { useId } from "react";
import type { Point } from "@/lib/insights/metrics/schema";
import type { Series } from "./series";

const MOST_DOTS = 45;

export interface MarksProps {
  points: Point[];
  series: Series[];
  /** The value at the top of the plot. */
  ceiling: number;
  /** The place of the point that is being read. */
  active?: number;
}

/** How far across the plot a point's middle is, in percent. */
export function positionOf(place: number, pointCount: number): number {
  return (100 * (place + 0.5)) / pointCount;
}

function Line({ points, line, ceiling, active }: Omit<MarksProps, "series"> & { line: Series }) {
  const gradient = useId();
  const spots = points.map((point, place) => {
    const value = line.value(point);
    if (value === null) return undefined;
    const [x, y] = [positionOf(place, points.length), 100 - (100 * value) / ceiling];
    return { x, y, isUncertain: line.isUncertain?.(point) };
  });
  // No line crosses a step without a value.
  const segments = spots.flatMap((to, place) => {
    const from = spots[place - 1];
    if (!from || !to) return [];
    const stroke = `M${from.x} ${from.y}L${to.x} ${to.y}`;
    return {
      stroke,
      area: `${stroke}V100H${from.x}Z`,
      isUncertain: from.isUncertain || to.isUncertain,
    };
  });
  const traceWhere = (isUncertain: boolean): string =>
    segments.map((part) => (!!part.isUncertain === isUncertain ? part.stroke : "")).join("");
  return (
    <div aria-hidden="true" className={`absolute inset-0 ${line.colour}`}>
      <svg
        aria-hidden="true"
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        strokeLinecap="round"
        className="size-full overflow-visible *:[vector-effect:non-scaling-stroke]"
      >
        <linearGradient id={gradient} x2="0" y2="1">
          <stop stopColor="currentColor" stopOpacity="0.18" />
          <stop offset="1" stopColor="currentColor" stopOpacity="0.02" />
        </linearGradient>
        <path d={segments.map(({ area }) => area).join("")} fill={`url(#${gradient})`} />
        <path d={traceWhere(false)} stroke="currentColor" strokeWidth="2" />
        <path d={traceWhere(true)} stroke="currentColor" strokeWidth="1.5" strokeDasharray="2 4" />
      </svg>
      {spots.map((spot, place) => {
        const isAlone = !spots[place - 1] && !spots[place + 1];
        const isNotable = place === active || isAlone || spot?.isUncertain;
        if (!spot || !(isNotable || (line.isUncertain && points.length <= MOST_DOTS))) return null;
        return (
          <span
            key={spot.x}
            style={{ left: `${spot.x}%`, top: `${spot.y}%` }}
            className={clsx(
              "absolute -translate-1/2 rounded-full border-[1.5px] border-current",
              place === active ? "size-2.5" : "size-[7px]",
              spot.isUncertain ? "bg-canvas" : "bg-current",
            )}
          />
        );
      })}
    </div>
  );
}

export function Lines({ series, ...plot }: MarksProps) {
  return series.map((line) => <Line key={line.label} line={line} {...plot} />);
}

export function Columns({ points, series, ceiling }: MarksProps) {
  return (
    <div aria-hidden="true" className="absolute inset-0 flex">
      {points.map((point) => (
        <div key={point.from} className="flex min-w-0 flex-1 items-end justify-center">
          {series.map(({ label, colour, value }) => (
            <span
              key={label}
              className={`w-[36%] max-w-5 rounded-t-xs bg-current ${colour}`}
              style={{ height: `${(100 * (value(point) ?? 0)) / ceiling}%` }}
            />
          ))}
        </div>
      ))}
    </div>
  );
}
