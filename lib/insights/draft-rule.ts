import { type MemberActor, requireRole } from "../access/actor";
import { askOf } from "../escalations/ask";
import { findEscalation } from "../escalations/change";
import type { StoredReply } from "../escalations/schema/escalation";
import type { StoredRequest } from "../escalations/schema/request";
import { parseStored } from "../platform/json/parse";
import { stringifyJson } from "../platform/json/stringify";
import { collapseWhitespace } from "../platform/text";
import { describeAnswer } from "../standing-answers/describe";
import { soleWording } from "../standing-answers/match";
import { isQuotable, listWordingContexts } from "../standing-answers/propose-wordings";
import { outlineOf, tokenize } from "../standing-answers/wording";
import { type CallDraft, draftCall } from "./draft-call";
import { wordingsOf } from "./precedent";

/** A standing answer as its form holds it, for a person to read, change and save. */
export interface RuleDraft extends CallDraft {
  type: "question" | "call" | "instruction";
  agent: string;
  wordings: string[];
  /** How many of them start out ticked. From one escalation, only the first is its own. */
  ticked: number;
  /** Whether a rule for a call keeps to the title. */
  keepsTitle: boolean;
  /** Blank is the largest amount that the person lets vary. */
  maxAmount: string;
  /** The escalation's own. Each is empty if it had none. */
  title: string;
  header: string;
  /** The options with their descriptions, previews and values, as JSON text. */
  knownOptions: string;
  /** Whether the answer is a reply to a blocker, rather than to a question. */
  isReply: boolean;
  options: string[];
  multiSelect: boolean;
  selected: string[];
  text: string;
  tool: string;
  verdict: string;
  note: string;
  instruction: string;
  /** The finding that an instruction is written for. A rule fixes one by being in force. */
  finding?: string;
  restrictedTo?: string;
}

export const BLANK_DRAFT: RuleDraft = {
  type: "question",
  agent: "",
  wordings: [],
  ticked: 1,
  keepsTitle: true,
  maxAmount: "",
  title: "",
  header: "",
  knownOptions: "[]",
  isReply: false,
  options: [],
  multiSelect: false,
  selected: [],
  text: "",
  tool: "",
  arguments: [],
  perDay: "",
  repeatable: false,
  verdict: "",
  note: "",
  instruction: "",
};

function distinct(wordings: string[]): string[] {
  const usable = wordings.filter(isQuotable);
  const keys = usable.map((wording) => outlineOf(tokenize(wording)));
  return usable.filter((_wording, place) => keys.indexOf(keys[place] ?? "") === place);
}

/** Drafts a standing answer from one escalation, how it was decided, and its group's wordings. */
export async function draftRule(actor: MemberActor, escalationId: string): Promise<RuleDraft> {
  const row = await findEscalation(actor, escalationId);
  requireRole(actor, "manager");
  const request = parseStored<StoredRequest>(row.request);
  const reply =
    row.verdict && row.verdict !== "return" && row.reply
      ? parseStored<StoredReply>(row.reply)
      : undefined;
  const ask = askOf({ ...request, kind: row.kind });
  const {
    title: [title = ""] = [],
    header: [header = ""] = [],
    options,
  } = listWordingContexts([ask]);
  const draft = {
    ...BLANK_DRAFT,
    title,
    agent: row.agentName,
    restrictedTo: row.restrictedTo ?? undefined,
  };

  if (row.kind === "approval" && request.action) {
    const { tool } = request.action;
    const verdict = reply ? (row.verdict === "reject" ? "reject" : "approve") : "";
    const scope = { tool, agent: row.agentName, restrictedTo: draft.restrictedTo };
    return { ...draft, ...(await draftCall(actor, scope, row)), type: "call", tool, verdict };
  }
  const wording = soleWording(ask);
  if (wording === undefined) {
    return {
      ...draft,
      type: "instruction",
      instruction: `When "${row.title}" comes up: ${reply ? describeAnswer(reply) : ""}`,
    };
  }
  const [question] = request.questions ?? [];
  const [given] = reply?.answers ?? [];
  return {
    ...draft,
    wordings: distinct([
      collapseWhitespace(wording),
      ...(await wordingsOf(row.groupId)).map(({ example }) => example),
    ]),
    header,
    knownOptions: stringifyJson(options ?? []),
    isReply: !question,
    options: question?.options?.map(({ label }) => label) ?? [],
    multiSelect: question?.multiSelect ?? false,
    selected: given?.selected ?? [],
    text: (question ? given?.text : reply?.note) ?? "",
  };
}
