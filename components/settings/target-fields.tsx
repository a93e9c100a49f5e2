import { URGENCIES } from "@/lib/escalations/vocabulary";
import type { Targets } from "@/lib/policy/thresholds";
import { humanize } from "@/lib/text";
import { Field } from "../ui/form";

const minutes = (seconds?: number): string => (seconds === undefined ? "" : String(seconds / 60));

/** A field left blank goes back to its default. */
export function targetsFrom(values: Record<string, string>): Record<string, number | null> {
  return Object.fromEntries(
    URGENCIES.map((urgency) => [urgency, values[urgency] ? Number(values[urgency]) * 60 : null]),
  );
}

export function TargetFields({ own, inherited }: { own: Partial<Targets>; inherited: Targets }) {
  return (
    <div className="grid gap-3 sm:grid-cols-3">
      {URGENCIES.map((urgency) => (
        <Field
          key={urgency}
          label={`${humanize(urgency)} urgency, minutes`}
          name={urgency}
          type="number"
          step="any"
          min={0}
          required={false}
          defaultValue={minutes(own[urgency])}
          placeholder={minutes(inherited[urgency])}
        />
      ))}
    </div>
  );
}
