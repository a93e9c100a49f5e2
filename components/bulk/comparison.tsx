"use client";

import clsx from "clsx";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import { Section } from "../review/section";
import { Badge } from "../ui/badge";
import { OrgLink } from "../ui/org-link";
import { Time } from "../ui/time";
import { Passage } from "../value/passage";
import { isContainer } from "../value/shape";
import { ExactText } from "../value/text";
import { Tree } from "../value/tree";
import {
  type ComparedField,
  type ComparedRow,
  type Differences,
  excerptOf,
  rangeOf,
} from "./differences";

const MOST_COLUMNS = 4;
const LONGEST_ON_ONE_LINE = 24;

// Each row becomes a block with its values named, so that none is off to the side.
const STACKED =
  "[&_thead]:sr-only [&_tr]:relative [&_tr]:block [&_tr]:ps-7 [&_td]:block [&_td:first-child]:absolute [&_td:first-child]:start-0 [&_td_b]:block";
const STACKED_IF_NARROW =
  "@max-xl:[&_thead]:sr-only @max-xl:[&_tr]:relative @max-xl:[&_tr]:block @max-xl:[&_tr]:ps-7 @max-xl:[&_td]:block @max-xl:[&_td:first-child]:absolute @max-xl:[&_td:first-child]:start-0 @max-xl:[&_td_b]:block";

function Value({ aspect, row }: { aspect: ComparedField; row: number }) {
  const value = aspect.values[row];
  if (value === undefined) return <span className="text-soft">None</span>;
  return aspect.isAsk ? <Tree value={value} /> : <Passage text={excerptOf(aspect, row)} />;
}

function Shared({ aspects }: { aspects: ComparedField[] }) {
  return (
    <Section title="The same in all">
      <dl className="grid grid-cols-[fit-content(40%)_minmax(0,1fr)] gap-x-4 gap-y-1">
        {[...aspects.entries()].map(([place, aspect]) => (
          <div key={place} className="contents">
            <dt className="wrap-anywhere text-soft">
              <ExactText text={aspect.name} />
            </dt>
            <dd>
              <Value aspect={aspect} row={0} />
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}

interface Props {
  comparison: Differences;
  isTicked: (row: ComparedRow) => boolean;
  onTick: (escalation: Escalation, ticked: boolean) => void;
}

export function Comparison({ comparison: { shared, differing, rows }, isTicked, onTick }: Props) {
  const columns = [...differing.entries()];
  const isWide =
    columns.length > MOST_COLUMNS ||
    columns.some(
      ([, { isAsk, values }]) => isAsk && values.some((value) => value && isContainer(value)),
    );
  return (
    <>
      {shared.length > 0 && <Shared aspects={shared} />}
      <Section
        title="How they differ"
        aside={
          columns.length === 0
            ? "These escalations say exactly the same thing."
            : "Escalations that stand out are listed first and start unticked. Only ticked escalations are answered."
        }
      >
        <div className="relative overflow-x-auto rounded-lg border">
          <table
            className={clsx(
              "w-full [&_:is(td,th)]:px-2.5 [&_:is(td,th)]:py-1.5",
              isWide ? STACKED : STACKED_IF_NARROW,
            )}
          >
            <thead className="bg-inset text-soft text-xs">
              <tr className="*:text-start *:align-top *:font-medium">
                <th>
                  <span className="sr-only">Included</span>
                </th>
                <th>Raised</th>
                {columns.map(([place, aspect]) => (
                  <th key={place}>
                    <ExactText text={aspect.name} />{" "}
                    <span className="block whitespace-nowrap font-normal">{rangeOf(aspect)}</span>
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map((compared) => {
                const { item, row, odd } = compared;
                const { id, title, createdAt } = item.escalation;
                return (
                  <tr
                    key={id}
                    className={clsx("border-t align-top", !isTicked(compared) && "bg-inset")}
                  >
                    <td>
                      <input
                        type="checkbox"
                        aria-label={`Include ${title}`}
                        checked={isTicked(compared)}
                        onChange={({ target }) => onTick(item.escalation, target.checked)}
                        className="mt-0.5"
                      />
                    </td>
                    <td>
                      <OrgLink path={`escalations/${id}`} target="_blank" className="link">
                        <Time at={createdAt} as="ago" />
                      </OrgLink>
                      {item.warnings.map((warning) => (
                        <Passage
                          key={warning}
                          text={warning}
                          className="min-w-32 font-medium text-caution text-xs"
                        />
                      ))}
                    </td>
                    {columns.map(([place, aspect]) => (
                      <td
                        key={place}
                        className={clsx(
                          String(aspect.values[row]).length <= LONGEST_ON_ONE_LINE &&
                            !isWide &&
                            "**:whitespace-nowrap",
                        )}
                      >
                        <b
                          aria-hidden="true"
                          className="wrap-anywhere hidden font-normal text-soft text-xs"
                        >
                          <ExactText text={aspect.name} />
                        </b>
                        <Value aspect={aspect} row={row} />
                        {odd[place] && <Badge tone="caution">Stands out</Badge>}
                      </td>
                    ))}
                  </tr>
                );
              })}
            </tbody>
          </table>
        </div>
      </Section>
    </>
  );
}
