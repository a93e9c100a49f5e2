"use client";

import clsx from "clsx";
import { type ComponentType, useState } from "react";
import type { Metrics, Point } from "@/lib/insights/metrics/schema";
import { chooseDatedPlaces, chooseTicks } from "./axis";
import { ChartCursor } from "./chart-cursor";
import { type MarksProps, positionOf } from "./chart-marks";
import { asCount, asPercent, labelOf } from "./format";
import { EmptyPanel, Legend } from "./panel";
import { FEW_DECISIONS, type Series } from "./series";
import { SeriesTable } from "./series-table";

interface Props {
  metrics: Metrics;
  series: Series[];
  marks: ComponentType<MarksProps>;
  isRate?: boolean;
}

/** Each value is a link to its escalations, which is why this is not drawn by a chart library. */
export function Chart({ metrics, series, marks: Marks, isRate }: Props) {
  const { series: points, step } = metrics;
  const [active, setActive] = useState<number>();
  const values = points.flatMap((point) => series.flatMap(({ value }) => value(point) ?? []));
  if (values.length === 0) return <EmptyPanel />;
  const format = isRate ? asPercent : asCount;
  const ticks = chooseTicks(Math.max(...values), isRate ? 0.05 : 1);
  const hasUncertain = series.some(({ isUncertain }) => isUncertain && points.some(isUncertain));
  return (
    <>
      <div className="@container">
        <div className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 pe-2 pt-2 text-xs tabular-nums">
          <div
            aria-hidden="true"
            className="-my-[9px] flex flex-col-reverse justify-between text-end text-soft"
          >
            {ticks.map((tick) => (
              <span key={tick}>{format(tick)}</span>
            ))}
          </div>
          <div className="relative flex h-48 flex-col justify-between">
            {ticks.map((tick) => (
              <span key={tick} className="border-t last-of-type:border-edge" />
            ))}
            <Marks points={points} series={series} ceiling={ticks.at(-1) ?? 1} active={active} />
            <ChartCursor
              metrics={metrics}
              series={series}
              format={format}
              active={active}
              onChange={setActive}
            />
          </div>
          <div aria-hidden="true" className="relative col-start-2 mt-2 h-4 text-soft">
            {chooseDatedPlaces(points.length).map((place, rank) => (
              <span
                key={place}
                style={{ left: `${positionOf(place, points.length)}%` }}
                className={clsx(
                  "absolute -translate-x-1/2 whitespace-nowrap",
                  rank % 2 === 1 && "@max-md:hidden",
                )}
              >
                {labelOf(points[place] as Point, step)}
              </span>
            ))}
          </div>
        </div>
      </div>
      {series.length > 1 && (
        <Legend
          entries={series.map(({ label, colour }) => ({ label, colour: `bg-current ${colour}` }))}
        />
      )}
      {hasUncertain && (
        <p className="mt-3 flex items-baseline gap-1.5 text-soft text-xs">
          <span className="size-2 shrink-0 rounded-full border-[1.5px] border-data-1" />A hollow
          point is based on fewer than {FEW_DECISIONS} decisions.
        </p>
      )}
      <SeriesTable metrics={metrics} series={series} format={format} />
    </>
  );
}
