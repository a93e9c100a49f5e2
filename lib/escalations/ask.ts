import type { Kind } from "../generated/prisma/enums";
import { canonicalJson } from "../platform/json/stringify";
import type { Json, JsonObject } from "../platform/json/value";
import { collapseWhitespace } from "../platform/text";

export interface AskedOption {
  label: string;
  description?: string;
  preview?: string;
  value?: Json;
}

export interface AskedQuestion {
  question: string;
  header?: string;
  multiSelect?: boolean;
  options?: AskedOption[];
}

export interface AskedCall {
  tool: string;
  arguments: Json;
  context?: Record<string, string>;
}

/** What a key names and a decision covers. The rest of a request is evidence. */
export interface Ask {
  kind: Kind;
  /** Only one that the agent wrote. A request with nothing else to ask has its summary here. */
  title?: string;
  questions?: AskedQuestion[];
  action?: AskedCall;
  alert?: { type: string; subject: string };
  /** By JSON Pointer. Holdpoint cannot tell that these do not matter, so they count. */
  unknownFields?: JsonObject;
}

const INSIDE_EVIDENCE = /^\/(trigger|attempts|suggestion|run|links)\//;

export function isInsideEvidence(pointer: string): boolean {
  return INSIDE_EVIDENCE.test(pointer);
}

function squeezed(text?: string): string | undefined {
  return (text && collapseWhitespace(text)) || undefined;
}

function unlessEmpty<Value extends object>(value?: Value): Value | undefined {
  return value && Object.keys(value).length > 0 ? value : undefined;
}

function tidyOption({ label, description, preview, value }: AskedOption): AskedOption {
  // A preview may be code, in which spacing has meaning.
  return {
    label: collapseWhitespace(label),
    description: squeezed(description),
    preview: preview || undefined,
    value,
  };
}

function tidyQuestion({ question, header, multiSelect, options }: AskedQuestion): AskedQuestion {
  return {
    question: collapseWhitespace(question),
    header: squeezed(header),
    multiSelect: multiSelect || undefined,
    options: unlessEmpty(options?.map(tidyOption)),
  };
}

export function callOf({ tool, arguments: values, context }: AskedCall): AskedCall {
  return { tool, arguments: values, context: unlessEmpty(context) };
}

/** The ask in a request, without the spacing of its wording and without empty parts. */
export function askOf(request: Ask & { summary?: string }): Ask {
  const { kind, title, questions, action, alert, summary, unknownFields = {} } = request;
  const check = alert && { type: alert.type, subject: alert.subject };
  // Each occurrence of an alert has its own figures, and they all fold into one.
  if (kind === "alert" && check) return { kind, alert: check };
  const unknown = Object.entries(unknownFields).filter(([pointer]) => !isInsideEvidence(pointer));
  return {
    kind,
    title: squeezed(title ?? (questions || action ? undefined : summary)),
    questions: questions?.map(tidyQuestion),
    action: action && callOf(action),
    alert: check,
    unknownFields: unknown.length > 0 ? Object.fromEntries(unknown) : undefined,
  };
}

export function isSameAsk(left: Ask, right: Ask): boolean {
  return canonicalJson(left) === canonicalJson(right);
}
