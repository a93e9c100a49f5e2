import type { z } from "zod";
import { resolveChoice } from "../escalations/choices";
import {
  ARGUMENTS_SYNONYMS,
  type RaiseInput,
  type RaiseRequest,
  raiseSchema,
  type Suggestion,
} from "../escalations/schema/request";
import { VERDICTS_FOR } from "../escalations/vocabulary";
import type { Kind } from "../generated/prisma/enums";
import { invalid } from "../platform/errors";
import { describeValue, parseWithWarnings } from "../platform/input/parse";
import { collectUnknownFields } from "../platform/input/unknown-fields";
import { stringifyJson } from "../platform/json/stringify";
import { isJsonObject } from "../platform/json/value";
import { checkSensitivePaths } from "./sensitive-paths";
import { warningsFor } from "./warnings";

const NEEDS = { question: "questions", approval: "action", alert: "alert" } as const;

function kindOf(input: RaiseInput): Kind {
  const { kind, action, alert, questions, title, summary } = input;
  if (kind === "question" || kind === "approval" || kind === "alert") {
    const field = NEEDS[kind];
    if (!input[field]) throw invalid(field, `This field is required when kind is ${kind}.`);
  }
  if (!(action || alert || questions || title || summary?.trim())) {
    throw invalid(
      "questions",
      "Say what is needed: send question, questions, action, alert or title.",
    );
  }
  if (kind) return kind;
  if (action) return "approval";
  if (alert) return "alert";
  return questions ? "question" : "blocker";
}

function checkSuggestion(suggestion: Suggestion, { kind, questions }: RaiseRequest): void {
  const verdicts: string[] = VERDICTS_FOR[kind].filter((verdict) => verdict !== "return");
  if (suggestion.verdict && kind !== "record" && !verdicts.includes(suggestion.verdict)) {
    const message = `Expected one of ${verdicts.join(", ")}, but got "${suggestion.verdict}".`;
    throw invalid("suggestion.verdict", message);
  }
  // A blocker without questions still gets one reply in words, which can be guessed at.
  const asked = questions ?? [{ question: "" }];
  for (const [index, choice] of (suggestion.answers ?? []).entries()) {
    const path = `suggestion.answers[${index}]`;
    const question = asked[index];
    if (!question) throw invalid(path, "There are more answers than questions.");
    const { selected } = resolveChoice(question, choice, path);
    if (choice.selected) choice.selected = selected;
  }
}

function checkLinks({ links = [] }: RaiseRequest): void {
  for (const [index, { url }] of links.entries()) {
    if (/^https?:\/\//i.test(url) && URL.canParse(url)) continue;
    throw invalid(
      `links[${index}].url`,
      `Expected an http or https URL, but got ${describeValue(url)}.`,
    );
  }
}

function withHeaderKey(body: unknown, headerKey?: string): unknown {
  if (!headerKey || !isJsonObject(body)) return body;
  // The header is formally a quoted string, and often sent bare.
  const key = headerKey.replace(/^"(.*)"$/, (_all, inner) => inner.replace(/\\(.)/g, "$1"));
  const inBody = typeof body.key === "string" ? body.key : stringifyJson(body.key);
  if (body.key != null && inBody.trim() !== key.trim()) {
    throw invalid("key", "The Idempotency-Key header names another key. Send one, or the same.");
  }
  return { ...body, key };
}

/** Turns `question` and `options` at the top level into an entry in `questions`. */
function expandShorthand({ question, options, multiSelect, ...input }: RaiseInput): RaiseInput {
  const { "/prompt": prompt, "/text": text } = input.unknownFields ?? {};
  const wording = [question, prompt, text, input.title, input.summary].find(
    (one): one is string => typeof one === "string" && one.trim() !== "",
  );
  if (input.questions || !wording) {
    const stray = Object.entries({ question, options, multiSelect }).flatMap(([name, value]) =>
      value === undefined ? [] : [[`/${name}`, value]],
    );
    return { ...input, unknownFields: { ...input.unknownFields, ...Object.fromEntries(stray) } };
  }
  const rest = Object.entries(input.unknownFields ?? {}).filter(([, value]) => value !== wording);
  const unknownFields = rest.length > 0 ? Object.fromEntries(rest) : undefined;
  return { ...input, unknownFields, questions: [{ question: wording, options, multiSelect }] };
}

/** Rules and limits read the arguments, so a call must not carry them under a name that they miss. */
function checkArguments({ action, unknownFields = {} }: RaiseRequest): void {
  if (!isJsonObject(action?.arguments) || Object.keys(action.arguments).length > 0) return;
  const names = ["arguments", ...ARGUMENTS_SYNONYMS].map((name) => `/${name}`);
  const stray = Object.keys(unknownFields).find(
    (pointer) => pointer.startsWith("/action/") || names.includes(pointer),
  );
  if (stray === undefined) return;
  const message = `The call has no arguments, but the request has the unknown field ${describeValue(stray)}. Put the tool's arguments here.`;
  throw invalid("action.arguments", message);
}

/** Checks a body against the schema of a raise, or one that extends it. */
export function parseRequest<Input extends RaiseInput>(
  schema: z.ZodType<Input>,
  body: unknown,
  headerKey?: string,
): { input: Input; forgiven: string[] } {
  const { value, warnings } = parseWithWarnings(schema, withHeaderKey(body, headerKey));
  const unknownFields = collectUnknownFields(value);
  if (unknownFields) value.unknownFields = unknownFields;
  return { input: value, forgiven: warnings };
}

/** Fills in the defaults. `sent` is the body that the input was parsed from. */
export function completeRequest(
  given: RaiseInput,
  forgiven: string[],
  sent: unknown,
): RaiseRequest {
  if (given.questions?.length === 0) given.questions = undefined;
  if (!given.title?.trim()) given.title = undefined;
  const isShort = (given.question ?? given.options ?? given.multiSelect) !== undefined;
  const input = isShort ? expandShorthand(given) : given;
  const kind = kindOf(input);
  const gap = input.gap ?? (kind === "approval" ? "authority" : undefined);
  const warnings = [...forgiven];
  const request = { ...input, kind, gap, urgency: input.urgency ?? "normal", warnings };
  if (request.suggestion) checkSuggestion(request.suggestion, request);
  checkLinks(request);
  checkArguments(request);
  warnings.push(...warningsFor(request), ...checkSensitivePaths(request, sent));
  return request;
}

/** A raise request checked, with its defaults filled in and nothing masked yet. */
export function readRequest(body: unknown, headerKey?: string): RaiseRequest {
  const { input, forgiven } = parseRequest(raiseSchema, body, headerKey);
  return completeRequest(input, forgiven, body);
}
