"use client";

import clsx from "clsx";
import { useMemo } from "react";
import type { Compared } from "@/lib/escalations/bulk";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import { stringifyJson } from "@/lib/json/stringify";
import type { Json } from "@/lib/json/value";
import { shorten } from "@/lib/text";
import { Section } from "../review/section";
import { Badge } from "../ui/badge";
import { OrgLink } from "../ui/org-link";
import { Time } from "../ui/time";
import { Exact, Prose } from "../value/text";
import { Tree } from "../value/tree";
import { type Aspect, compare } from "./differences";

const LONGEST_EVIDENCE = 240;

function Value({ value, isAsk }: { value?: Json; isAsk: boolean }) {
  if (value === undefined) return <span className="text-soft">None</span>;
  if (isAsk) return <Tree value={value} />;
  const text = typeof value === "string" ? value : stringifyJson(value);
  return (
    <span dir="auto" className="wrap-anywhere block">
      <Prose text={shorten(text, LONGEST_EVIDENCE)} />
    </span>
  );
}

function Shared({ aspects }: { aspects: Aspect[] }) {
  return (
    <Section title="The same in all">
      <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-4 gap-y-1">
        {[...aspects.entries()].map(([place, { name, isAsk, values }]) => (
          <div key={place} className="contents">
            <dt className="wrap-anywhere text-soft">
              <Exact text={name} />
            </dt>
            <dd>
              <Value value={values[0]} isAsk={isAsk} />
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}

interface Props {
  items: Compared<Escalation>[];
  leftOut: string[];
  onToggle: (id: string) => void;
}

export function Comparison({ items, leftOut, onToggle }: Props) {
  const { shared, differing } = useMemo(
    () => compare(items.map(({ escalation }) => escalation)),
    [items],
  );
  const columns = [...differing.entries()];
  return (
    <>
      {shared.length > 0 && <Shared aspects={shared} />}
      <Section
        title="How they differ"
        aside={
          differing.length === 0
            ? "In nothing shown here."
            : "Untick any that need an answer of their own."
        }
      >
        <div className="relative overflow-x-auto rounded-lg border">
          <table className="w-full text-start [&_:is(td,th)]:px-2.5 [&_:is(td,th)]:py-1.5">
            <thead className="bg-inset text-soft text-xs">
              <tr className="*:text-start *:font-medium">
                <th className="w-0">
                  <span className="sr-only">Included</span>
                </th>
                {columns.map(([place, { name }]) => (
                  <th key={place}>
                    <Exact text={name} />
                  </th>
                ))}
                <th>Raised</th>
              </tr>
            </thead>
            <tbody>
              {items.map(({ escalation: { id, title, createdAt }, before }, row) => (
                <tr
                  key={id}
                  className={clsx(
                    "border-t align-top",
                    leftOut.includes(id) && "bg-inset line-through",
                  )}
                >
                  <td>
                    <input
                      type="checkbox"
                      aria-label={`Include ${title}`}
                      checked={!leftOut.includes(id)}
                      onChange={() => onToggle(id)}
                      className="mt-0.5"
                    />
                  </td>
                  {columns.map(([place, { isAsk, values }]) => (
                    <td
                      key={place}
                      className={
                        stringifyJson(values[row]).length > 24
                          ? "min-w-52"
                          : "whitespace-nowrap **:whitespace-nowrap"
                      }
                    >
                      <Value value={values[row]} isAsk={isAsk} />
                    </td>
                  ))}
                  <td className="whitespace-nowrap">
                    <OrgLink path={`escalations/${id}`} target="_blank" className="link">
                      <Time at={createdAt} as="ago" />
                    </OrgLink>{" "}
                    {before && <Badge tone="caution">Same call {before} before</Badge>}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </Section>
    </>
  );
}
