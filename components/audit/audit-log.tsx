"use client";

import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { parseAsString, useQueryStates } from "nuqs";
import type { Page } from "@/lib/escalations/schema/escalation";
import type { AuditEntry } from "@/lib/records/audit";
import { AUDIT_KINDS } from "@/lib/records/audit-kinds";
import { readJson, type Wire } from "../live/queries";
import { useWorkspace } from "../shell/workspace";
import { Button } from "../ui/button";
import { Card, Rows } from "../ui/card";
import { CsvLink } from "../ui/csv-link";
import { Field } from "../ui/form";
import { Skeleton } from "../ui/skeleton";
import { useHydrated } from "../ui/use-hydrated";
import { AuditRow } from "./audit-row";

const blank = parseAsString.withDefault("");
const FILTERS = { kind: blank, who: blank, from: blank, to: blank };

/** Midnight where the viewer is, that many days after the date. */
function midnight(date: string, daysLater: number): string {
  const instant = new Date(`${date}T00:00`);
  instant.setDate(instant.getDate() + daysLater);
  return instant.toJSON() ?? "";
}

export function AuditLog() {
  const { org } = useWorkspace();
  const [filter, setFilter] = useQueryStates(FILTERS);
  // The server does not know the viewer's time zone.
  const days = useHydrated() && { from: midnight(filter.from, 0), to: midnight(filter.to, 1) };
  const given = Object.entries({ ...filter, ...days }).filter(([, value]) => value);
  const query = new URLSearchParams(given).toString();
  const { data, error, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: [org, "audit", query],
    queryFn: ({ pageParam: cursor }) =>
      readJson<Page<Wire<AuditEntry>>>(org, `audit?${query}${cursor && `&cursor=${cursor}`}`),
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
    placeholderData: keepPreviousData,
    enabled: !!days,
  });
  const bound = (name: keyof typeof FILTERS) => ({
    name,
    required: false,
    value: filter[name],
    onChange: ({ target }: { target: { value: string } }) => setFilter({ [name]: target.value }),
  });

  return (
    <Card
      title="Audit log"
      description="Decisions, reveals and changes of settings. No one can edit or remove an entry."
      action={<CsvLink path={`audit.csv?${query}`} of="the audit log" />}
    >
      <div className="mb-4 grid grid-cols-2 gap-3 sm:grid-cols-4">
        <Field label="Show" name="kind">
          {(control) => (
            <select {...control} {...bound("kind")}>
              <option value="">Everything</option>
              {Object.entries(AUDIT_KINDS).map(([kind, label]) => (
                <option key={kind} value={kind}>
                  {label}
                </option>
              ))}
            </select>
          )}
        </Field>
        <Field label="Who" placeholder="Name or email" {...bound("who")} />
        <Field label="From" type="date" {...bound("from")} />
        <Field label="Through" type="date" {...bound("to")} />
      </div>
      {data || error ? (
        <Rows empty={error?.message ?? "Nothing matches."}>
          {(data?.pages ?? [])
            .flatMap(({ items }) => items)
            .map((entry) => (
              <AuditRow key={entry.id} entry={entry} />
            ))}
        </Rows>
      ) : (
        <Skeleton className="h-32" />
      )}
      {hasNextPage && (
        <Button variant="quiet" className="mt-3" onClick={() => fetchNextPage()}>
          Show more
        </Button>
      )}
    </Card>
  );
}
