"use client";

import { memo, useMemo, useState } from "react";
import { parseEmbedded } from "@/lib/platform/json/parse";
import type { Json, JsonObject } from "@/lib/platform/json/value";
import { plural } from "@/lib/platform/text";
import { Button } from "../ui/button";
import { Disclosure } from "../ui/disclosure";
import { LongText } from "./long-text";
import { Scalar } from "./scalar";
import { type Container, columnsOf, isContainer, sizeOf } from "./shape";

// How many values are drawn before anything has to be opened by hand.
const BUDGET = 1500;
const PAGE = 200;
// Deeper levels stop indenting, or their text would have no width left.
const INDENTED_LEVELS = 8;

interface TreeProps {
  value: Json;
  name?: string;
  budget?: number;
  depth?: number;
}

function Table({ rows, columns }: { rows: [string, Json][]; columns: string[] }) {
  return (
    <table className="my-0.5 max-w-full">
      <thead>
        <tr>
          {columns.map((name) => (
            <th
              key={name}
              className="wrap-anywhere pe-5 text-start font-normal text-soft last:pe-0"
            >
              <LongText text={name} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([place, row]) => (
          <tr key={place} className="border-t">
            {columns.map((name) => (
              <td key={name} className="py-0.5 pe-5 align-baseline last:pe-0">
                <Scalar value={(row as JsonObject)[name] ?? null} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Entries({ value, budget, depth }: { value: Container; budget: number; depth: number }) {
  const [shown, setShown] = useState(PAGE);
  const all = useMemo(() => Object.entries(value), [value]);
  const columns = useMemo(() => columnsOf(value), [value]);
  const entries = all.slice(0, shown);
  const isList = Array.isArray(value);
  const share = sizeOf(value, budget) <= budget ? budget : budget / Math.min(all.length, PAGE);
  const nested = `col-span-2 mb-1 ${depth < INDENTED_LEVELS ? "border-s ps-3" : ""}`;
  return (
    <>
      {columns ? (
        <Table rows={entries} columns={columns} />
      ) : (
        <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] items-baseline gap-x-4 gap-y-0.5">
          {entries.map(([key, item]) => {
            const isBlock =
              isContainer(item) ||
              (typeof item === "string" && (item.length > 160 || /\n|^\s*[[{]["[{\s]/.test(item)));
            const below = isBlock && !(isList && depth < INDENTED_LEVELS / 2);
            return (
              <div key={key} className="contents">
                <dt className={`verbatim text-soft ${below ? "col-span-2" : ""}`}>
                  {isList ? `${Number(key) + 1}.` : <LongText text={key} />}
                </dt>
                <dd className={`min-w-0 ${below ? nested : ""}`}>
                  <Tree value={item} name={key} budget={share} depth={depth + 1} />
                </dd>
              </div>
            );
          })}
        </dl>
      )}
      {all.length > shown && (
        <Button small className="my-1" onClick={() => setShown(shown + PAGE * 2)}>
          Show more: {(all.length - shown).toLocaleString("en")} left
        </Button>
      )}
    </>
  );
}

/** Any JSON value, laid out for reading. What is too large to draw at once opens on a click. */
export const Tree = memo(function Tree({ value, name, budget = BUDGET, depth = 0 }: TreeProps) {
  const embedded = useMemo(
    () => (typeof value === "string" ? parseEmbedded(value) : undefined),
    [value],
  );
  if (isContainer(embedded)) {
    return (
      <>
        <p className="text-soft text-xs italic">JSON inside a string</p>
        <Tree value={embedded} budget={budget} depth={depth} />
      </>
    );
  }
  if (!isContainer(value)) return <Scalar value={value} name={name} />;
  if (budget >= PAGE || sizeOf(value, budget) <= budget)
    return <Entries value={value} budget={budget} depth={depth} />;
  const count = Object.keys(value).length;
  return (
    <Disclosure
      summary={
        <span className="text-soft">{plural(count, Array.isArray(value) ? "item" : "field")}</span>
      }
    >
      {() => <Entries value={value} budget={BUDGET} depth={depth} />}
    </Disclosure>
  );
});
