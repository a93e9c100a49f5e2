import type { SettingChange } from "@/lib/platform/history-changes";
import { stringifyJson } from "@/lib/platform/json/stringify";
import { isJsonObject, type Json } from "@/lib/platform/json/value";
import { shorten } from "@/lib/platform/text";
import { Prose } from "../value/text";

// The entry's details have all of it.
const MOST_SHOWN = 8;
const LONGEST_VALUE = 160;

function describeValue(value: Json): string {
  if (value === null) return "not set";
  if ([value].flat().some(isJsonObject)) return "see Details";
  if (Array.isArray(value)) return value.map(describeValue).join(", ") || "none";
  return typeof value === "string" ? value : stringifyJson(value);
}

export function AuditChanges({ changes }: { changes: SettingChange[] }) {
  const show = (value: Json) => <Prose text={shorten(describeValue(value), LONGEST_VALUE)} />;
  return (
    <>
      {changes.slice(0, MOST_SHOWN).map(({ field, from, to }) => (
        <p key={field} className="text-xs">
          <span className="text-soft">
            <Prose text={field} />:
          </span>{" "}
          {show(from)} <span className="text-soft">→</span> {show(to)}
        </p>
      ))}
      {changes.length > MOST_SHOWN && (
        <p className="text-soft text-xs">Open Details to see {changes.length - MOST_SHOWN} more.</p>
      )}
    </>
  );
}
