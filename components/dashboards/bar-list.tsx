"use client";

import { type ReactNode, useState } from "react";
import { OVERRIDE_WAY_LABELS, OVERRIDE_WAYS, type OverrideWay } from "@/lib/escalations/vocabulary";
import type { RateSlice, Slice } from "@/lib/insights/metrics/schema";
import { Button } from "../ui/button";
import { ItemsLink } from "../ui/org-link";
import { Prose } from "../value/text";
import { asCount, asPercent } from "./format";
import { EmptyPanel, Legend } from "./panel";

const FIRST_SHOWN = 8;

const WAY_COLOURS: Record<OverrideWay, string> = {
  rejection: "bg-data-4",
  edit: "bg-data-3",
  other_option: "bg-data-1",
  own_words: "bg-data-2",
  assumption: "bg-data-5",
};

interface Bar {
  label: string;
  items: Slice["items"];
  /** Each as a share of the full width. */
  parts: { share: number; colour: string; title?: string }[];
  reading: ReactNode;
}

function Bars({ bars, firstShown = FIRST_SHOWN }: { bars: Bar[]; firstShown?: number }) {
  const [all, setAll] = useState(false);
  if (bars.length === 0) return <EmptyPanel />;
  return (
    <>
      <ul className="-mx-2">
        {(all ? bars : bars.slice(0, firstShown)).map(({ label, items, parts, reading }) => (
          <li key={JSON.stringify([label, items.group, items.decidedBy])}>
            <ItemsLink items={items} className="block rounded-md px-2 py-1.5 hover:bg-inset">
              <span className="flex justify-between gap-3">
                <span className="truncate" title={label}>
                  <Prose text={label} />
                </span>{" "}
                <span className="shrink-0 tabular-nums">{reading}</span>
              </span>
              <span className="mt-1 flex h-1.5 overflow-hidden rounded-full bg-hover">
                {parts.map(({ share, colour, title }) => (
                  <span
                    key={colour}
                    title={title}
                    className={colour}
                    style={{ width: `${100 * share}%` }}
                  />
                ))}
              </span>
            </ItemsLink>
          </li>
        ))}
      </ul>
      {!all && bars.length > firstShown && (
        <Button variant="quiet" small className="-ms-1.5 mt-1" onClick={() => setAll(true)}>
          Show {bars.length - firstShown} more
        </Button>
      )}
    </>
  );
}

export function Counts({ slices = [], firstShown }: { slices?: Slice[]; firstShown?: number }) {
  const largest = Math.max(1, ...slices.map(({ count }) => count));
  const bars = slices.map(({ label, count, items }) => {
    const colour = WAY_COLOURS[items.way as OverrideWay] ?? "bg-data-1";
    return { label, items, parts: [{ share: count / largest, colour }], reading: asCount(count) };
  });
  return <Bars bars={bars} firstShown={firstShown} />;
}

function share(part: number, whole: number): ReactNode {
  return (
    <>
      {asPercent(part / whole)}{" "}
      <span className="text-soft text-xs">
        {asCount(part)} of {asCount(whole)}
      </span>
    </>
  );
}

/** Override rates, each split by how people overrode. */
export function Rates({ slices = [] }: { slices?: RateSlice[] }) {
  const ways = OVERRIDE_WAYS.filter((way) => slices.some((slice) => slice.ways[way] > 0));
  const bars = slices.map(({ label, items, overridden, of, ways: counts }) => ({
    label,
    items,
    parts: ways.map((way) => ({
      share: counts[way] / of,
      colour: WAY_COLOURS[way],
      title: `${OVERRIDE_WAY_LABELS[way]}: ${counts[way]}`,
    })),
    reading: share(overridden, of),
  }));
  return (
    <>
      <Bars bars={bars} />
      <Legend
        entries={ways.map((way) => ({ label: OVERRIDE_WAY_LABELS[way], colour: WAY_COLOURS[way] }))}
      />
    </>
  );
}

/** How often the suggestion was accepted: the other side of the override rate. */
export function Agreements({
  slices = [],
  withClaim,
}: {
  slices?: RateSlice[];
  withClaim?: boolean;
}) {
  const bars = slices.map(({ label, items, overridden, of, meanConfidence }) => ({
    label:
      withClaim && meanConfidence !== null
        ? `${label} (${Math.round(meanConfidence * 100)}% on average)`
        : label,
    items,
    parts: [{ share: 1 - overridden / of, colour: "bg-data-2" }],
    reading: share(of - overridden, of),
  }));
  return <Bars bars={bars} />;
}
