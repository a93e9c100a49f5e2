import { ANY_MARKER } from "../evidence/markers";
import type { Kind } from "../generated/prisma/enums";
import { isJsonNumber, isJsonObject, type Json, numberText } from "../platform/json/value";
import { collapseWhitespace, humanize, shorten, toStorableText } from "../platform/text";
import type { Action, StoredRequest } from "./schema/request";

export const ERASED_TITLE = "Erased";

const LONGEST_DERIVED = 240;
const LONGEST_ARGUMENT = 60;
const ARGUMENTS_NAMED = 3;

function briefly([name, value]: [string, Json]): string[] {
  if (isJsonNumber(value)) return [`${name} ${numberText(value)}`];
  const isReadable = typeof value === "string" && value.trim() && value.search(ANY_MARKER) === -1;
  return isReadable ? [shorten(value.trim(), LONGEST_ARGUMENT)] : [];
}

/** A few plain arguments tell one call of a tool from the next. After the first, amounts matter most. */
function callTitle({ tool, arguments: values }: Action): string {
  const entries = Object.entries(isJsonObject(values) ? values : {});
  const [first, ...rest] = entries.filter((entry) => briefly(entry).length > 0);
  if (!first) return tool;
  const numbers = rest.filter(([, value]) => isJsonNumber(value));
  const chosen = [...new Set([first, ...numbers, ...rest])].slice(0, ARGUMENTS_NAMED);
  const named = entries.filter((entry) => chosen.includes(entry)).flatMap(briefly);
  return `${tool}: ${named.join(", ")}${entries.length > named.length ? "…" : ""}`;
}

function derive(kind: Kind, { action, alert, questions, summary = "" }: StoredRequest): string {
  if (kind === "approval" && action) return `Run ${callTitle(action)}`;
  if (kind !== "alert" && questions?.[0]) return questions[0].question;
  if (alert) return `${humanize(alert.type)}: ${alert.subject}`;
  if (action) return callTitle(action);
  return /[^\s#>*].*/.exec(summary)?.[0] ?? summary;
}

/** One line for lists. Takes the masked request, so that a title gives nothing away. */
export function titleOf(kind: Kind, masked: StoredRequest): string {
  const title = masked.title ?? shorten(derive(kind, masked).trim(), LONGEST_DERIVED);
  return toStorableText(collapseWhitespace(title));
}
