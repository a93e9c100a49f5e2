import type { Escalation, RaiseRequest } from "../api-types.js";
import { wordsOf } from "../ask.js";
import {
  type Choice,
  choiceFor,
  type Form,
  formFor,
  type Schema,
  singleForm,
  UNUSABLE,
} from "./typed-answers.js";

export interface QuestionAsk {
  question: RaiseRequest;
  /** The resume value, or `UNUSABLE`. */
  respond(answered: Escalation): unknown;
}

export const WORDING_FIELDS = ["question", "message", "prompt", "instruction"];
const USUAL_WORDING = "How should the graph go on?";

type Fields = Record<string, unknown>;

function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function readChoice(option: unknown): Choice {
  if (!isFields(option) || typeof option.label !== "string") return choiceFor(option);
  const {
    label,
    description,
    preview,
    value = label,
  } = option as Partial<Choice> & { label: string };
  return { label, description, preview, value };
}

/** The wording, the graph's own options, and whatever else the interrupt holds. */
function splitValue(value: unknown, hasSchema: boolean) {
  if (typeof value === "string" && value.trim()) return { text: value };
  if (!isFields(value)) return { text: USUAL_WORDING, rest: { value: value ?? null } };
  const rest = { ...value };
  const field = WORDING_FIELDS.find((name) => typeof rest[name] === "string" && rest[name].trim());
  const text = field ? String(rest[field]) : USUAL_WORDING;
  if (field) delete rest[field];
  const { options } = rest;
  const choices =
    !hasSchema && Array.isArray(options) && options.length > 0
      ? options.map(readChoice)
      : undefined;
  if (choices) delete rest.options;
  return { text, choices, rest: Object.keys(rest).length > 0 ? rest : undefined };
}

function askWith({ questions, read }: Form, rest: Fields | undefined): QuestionAsk {
  // As an action, not as evidence: an answer must cover these details and no others.
  const action = rest && { tool: "interrupt", arguments: rest, editable: false };
  return {
    question: { kind: "question", questions, action },
    respond: ({ decision }) =>
      decision?.assumptionWrong ? UNUSABLE : read(decision?.answers ?? []),
  };
}

/**
 * An interrupt that is the graph's own. Unless the graph says that it takes words, it gets true or
 * false, since `if (interrupt(…))` would take any words for a yes.
 */
export function readGraphQuestion(
  value: unknown,
  schema: Schema | undefined,
  takesText: boolean,
): QuestionAsk {
  if (isFields(value) && "questions" in value) {
    return {
      question: value as RaiseRequest,
      respond: ({ decision }) => (decision?.answers?.every(wordsOf) ? decision.answers : UNUSABLE),
    };
  }
  const { text, choices, rest } = splitValue(value, !!schema);
  const form = choices
    ? singleForm(text, { choices, types: takesText ? ["string"] : [] })
    : formFor(text, schema ?? { type: takesText ? "string" : "boolean" });
  return askWith(form, rest);
}
