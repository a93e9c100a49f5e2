import { memo } from "react";
import { isInsideEvidence } from "@/lib/escalations/ask";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import { formatPath, parsePointer } from "@/lib/platform/json/value";
import { ValuePanel } from "../value/value-panel";

/** `/attempts/0/ms` as `attempts[0].ms`. */
export function nameOfField(pointer: string): string {
  return formatPath(parsePointer(pointer).map((part) => (/^\d+$/.test(part) ? +part : part)));
}

interface Props {
  escalation: Escalation;
  /** Those that were sent inside the evidence, or those that count as part of the ask. */
  part: "ask" | "evidence";
}

/** What the agent sent that Holdpoint has no field for. */
export const UnknownFields = memo(function UnknownFields({ escalation, part }: Props) {
  const fields = Object.entries(escalation.unknownFields ?? {})
    .filter(([pointer]) => isInsideEvidence(pointer) === (part === "evidence"))
    .map(([pointer, value]) => [nameOfField(pointer), value]);
  if (fields.length === 0) return null;
  const label = part === "ask" ? "The agent also sent" : "Also sent with the evidence";
  return <ValuePanel label={label} value={Object.fromEntries(fields)} full={part === "ask"} />;
});
