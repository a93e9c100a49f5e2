"use client";

import { parseAsString, useQueryStates } from "nuqs";
import type { AuditEntry } from "@/lib/records/audit";
import { AUDIT_KINDS } from "@/lib/records/audit-kinds";
import { PagedRows } from "../live/paged-rows";
import type { AsJson } from "../live/queries";
import { Card } from "../ui/card";
import { CsvLink } from "../ui/csv-link";
import { Field } from "../ui/form";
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
  const [filter, setFilter] = useQueryStates(FILTERS);
  // The server does not know the viewer's time zone.
  const days = useHydrated() && { from: midnight(filter.from, 0), to: midnight(filter.to, 1) };
  const given = Object.entries({ ...filter, ...days }).filter(([, value]) => value);
  const query = new URLSearchParams(given).toString();
  const bound = (name: keyof typeof FILTERS) => ({
    name,
    required: false,
    value: filter[name],
    onChange: ({ target }: { target: { value: string } }) => setFilter({ [name]: target.value }),
  });

  return (
    <Card
      title="Audit log"
      description="The log lists decisions, reveals of hidden values, changes of settings and sign-ins. No one can edit or remove an entry."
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
      <PagedRows<AsJson<AuditEntry>>
        path="audit"
        query={query}
        enabled={!!days}
        empty="No entries match these filters."
        row={(entry) => <AuditRow key={entry.id} entry={entry} />}
      />
    </Card>
  );
}
