import clsx from "clsx";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import { formatPercent, LIMIT_LABELS } from "@/lib/gate/limits/wording";
import { stringifyJson } from "@/lib/platform/json/stringify";
import { isJsonNumber, isJsonObject, type Json, numberText } from "@/lib/platform/json/value";
import { humanize } from "@/lib/platform/text";
import type { LimitName } from "@/lib/settings/limits";
import { Prose } from "../value/text";

type Alert = NonNullable<Escalation["alert"]>;

const LABELS: Record<string, string> = {
  calls: "Repeating calls",
  pattern: "Repeating calls",
  tool_name: "Tool",
  reasoning: "The judge's reasoning",
};
const VALUE_LABELS: Record<string, string> = { budget: "With this one", confidence: "Confidence" };
const WIDE = ["calls", "pattern", "reasoning", "note"];

function textOf(value: Json, asShare: boolean): string {
  if (isJsonNumber(value))
    return asShare ? formatPercent(Number(numberText(value))) : numberText(value);
  if (!Array.isArray(value)) return typeof value === "string" ? value : stringifyJson(value);
  const between = value.every((item) => typeof item === "string") ? " → " : ", ";
  return value.map((item) => textOf(item, false)).join(between);
}

/** The numbers behind an alert that one of Holdpoint's or Promptise's checks raised. */
export function CheckFigures({
  alert: { type, subject },
  details,
}: {
  alert: Alert;
  details: Json;
}) {
  const asShare = type === "confidence" || subject === "errorRate";
  const figures = Object.entries(isJsonObject(details) ? details : {}).toSorted(
    ([left], [right]) => Number(WIDE.includes(left)) - Number(WIDE.includes(right)),
  );
  const check = LIMIT_LABELS[subject as LimitName] ?? humanize(subject);
  const labelOf = (name: string): string =>
    name === "value" ? (VALUE_LABELS[type] ?? "Reached") : (LABELS[name] ?? humanize(name));
  return (
    <section aria-label="Alert" className="rounded-lg border">
      <h3 className="border-b bg-inset px-3 py-1.5 text-soft">
        <Prose text={type === "manual" ? "Suspended by hand" : `${humanize(type)} · ${check}`} />
      </h3>
      <dl className="flex flex-wrap gap-x-10 gap-y-3 p-3">
        {figures.map(([name, value]) => (
          <div key={name} className={clsx("min-w-0", WIDE.includes(name) && "w-full")}>
            <dt className="text-soft text-xs">
              <Prose text={labelOf(name)} />
            </dt>
            <dd
              dir="auto"
              className={clsx(
                "wrap-anywhere whitespace-pre-wrap",
                !WIDE.includes(name) && "font-semibold text-lg tabular-nums",
              )}
            >
              <Prose text={textOf(value, asShare)} />
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
