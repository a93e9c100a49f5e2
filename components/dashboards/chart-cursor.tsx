"use client";

import { type KeyboardEvent, type PointerEvent, useEffect, useRef, useState } from "react";
import type { Metrics, Point } from "@/lib/insights/metrics/schema";
import { ItemsLink } from "../ui/org-link";
import { positionOf } from "./chart-marks";
import { type Format, labelOf } from "./format";
import type { Series } from "./series";

interface Props {
  metrics: Metrics;
  series: Series[];
  format: Format;
  active?: number;
  onChange: (place: number | undefined) => void;
}

function Readout({
  metrics,
  series,
  format,
  point,
  position,
}: Omit<Props, "onChange"> & { point: Point; position: number }) {
  return (
    <div
      role="tooltip"
      style={{ left: `${position}%`, translate: `-${position}% 0` }}
      className="absolute bottom-full z-10 mb-1 w-max max-w-full rounded-lg border bg-raised px-3 py-2 text-xs shadow-lg"
    >
      <p className="text-soft">{labelOf(point, metrics.step)}</p>
      {series.map(({ label, colour, opens, value, detail }) => (
        <ItemsLink
          key={label}
          items={point.items[opens]}
          tabIndex={-1}
          className="flex items-baseline gap-1.5 pointer-coarse:py-1.5 tabular-nums pointer-coarse:underline hover:underline"
        >
          <span className={`size-2 shrink-0 rounded-sm bg-current ${colour}`} />
          <span>
            {label} <b className="font-semibold">{format(value(point))}</b>
            {detail?.(point)}
          </span>
        </ItemsLink>
      ))}
    </div>
  );
}

/**
 * One link over the whole plot, which leads to the value under the mouse or the one that the arrow
 * keys have reached. A finger reads by touching or sliding, and opens from the readout.
 */
export function ChartCursor(props: Props) {
  const { metrics, series, format, active, onChange } = props;
  const points = metrics.series;
  const cursor = useRef<HTMLDivElement>(null);
  const isTouched = useRef(false);
  // Counts values from the left, and each point has one for each series.
  const [wanted, setWanted] = useState(Number.POSITIVE_INFINITY);
  const valueCount = points.length * series.length;
  const limit = (order: number): number => Math.min(Math.max(order, 0), valueCount - 1);
  const chosen = limit(wanted);
  const place = Math.floor(chosen / series.length);
  const point = points[place] as Point;
  const { label, opens, value, detail } = series[chosen % series.length] as Series;

  useEffect(() => {
    const closeFromOutside = ({ target }: Event): void => {
      if (!cursor.current?.contains(target as Node)) onChange(undefined);
    };
    document.addEventListener("pointerdown", closeFromOutside);
    return () => document.removeEventListener("pointerdown", closeFromOutside);
  }, [onChange]);

  function moveTo(order: number): void {
    setWanted(order);
    onChange(Math.floor(limit(order) / series.length));
  }

  function followPointer({ clientX, currentTarget, pointerType }: PointerEvent): void {
    isTouched.current = pointerType === "touch";
    const { left, width } = currentTarget.getBoundingClientRect();
    moveTo(Math.floor((valueCount * (clientX - left)) / width));
  }

  function followKey(event: KeyboardEvent): void {
    isTouched.current = false;
    if (event.key === "Escape") onChange(undefined);
    const to = { ArrowLeft: chosen - 1, ArrowRight: chosen + 1, Home: 0, End: valueCount }[
      event.key
    ];
    if (to === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    moveTo(to);
  }

  const position = positionOf(place, points.length);
  return (
    <div ref={cursor} className="absolute inset-0">
      <ItemsLink
        items={point.items[opens]}
        aria-label={`${labelOf(point, metrics.step)}, ${label.toLowerCase()}: ${format(value(point))}${detail?.(point) ?? ""}`}
        aria-keyshortcuts="ArrowLeft ArrowRight Home End"
        draggable={false}
        onPointerDown={followPointer}
        onPointerMove={followPointer}
        onPointerLeave={() => isTouched.current || onChange(undefined)}
        onKeyDown={followKey}
        onClick={(event) => isTouched.current && event.preventDefault()}
        onFocus={() => onChange(place)}
        onBlur={() => isTouched.current || onChange(undefined)}
        className="block h-full touch-pan-y rounded-xs"
      />
      {active !== undefined && (
        <>
          <span
            style={{ left: `${positionOf(chosen, valueCount)}%` }}
            className="pointer-events-none absolute inset-y-0 border-ink/25 border-s"
          />
          <Readout {...props} point={point} position={position} />
        </>
      )}
    </div>
  );
}
