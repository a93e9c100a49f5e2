import { type MemberActor, requireRole } from "../access/actor";
import { findEscalation } from "../escalations/change";
import type { Reply } from "../escalations/schema/escalation";
import type { StoredRequest } from "../escalations/schema/request";
import { describeAnswer } from "../escalations/standing-answers/definition";
import { ANY_MARKER } from "../evidence/markers";
import { parseStored } from "../json/parse";
import { stringifyJson } from "../json/stringify";
import { isJsonObject, type Json } from "../json/value";
import { soleWording } from "../policy/match";
import { tokensOf, withPlaceholders } from "../policy/wording";
import { squeeze } from "../text";
import { wordingsOf } from "./precedent";

const MOST_CONDITIONS = 20;

/** A standing answer as its form holds it, for a person to read, change and save. */
export interface RuleDraft {
  type: "question" | "call" | "instruction";
  agent: string;
  /** The first is the escalation's own. The rest only resemble it, and start out unticked. */
  wordings: string[];
  /** Whether the answer is a reply to a blocker, rather than to a question. */
  isReply: boolean;
  options: string[];
  multiSelect: boolean;
  selected: string[];
  text: string;
  tool: string;
  /** Each value is JSON text. */
  conditions: { path: string; op: string; value: string }[];
  verdict: string;
  note: string;
  instruction: string;
  /** The finding that saving it would fix, if there is one. */
  finding?: string;
  restrictedTo?: string;
}

export const BLANK_DRAFT: RuleDraft = {
  type: "question",
  agent: "",
  wordings: [],
  isReply: false,
  options: [],
  multiSelect: false,
  selected: [],
  text: "",
  tool: "",
  conditions: [],
  verdict: "",
  note: "",
  instruction: "",
};

/** Starts from this call exactly. Widening it is the person's choice. */
function conditionsOf(values: Json): RuleDraft["conditions"] {
  const fields = isJsonObject(values) ? Object.entries(values) : [];
  const exact = fields.map(([name, value]) => ({
    path: `/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`,
    value,
  }));
  const conditions =
    exact.length > 0 && exact.length <= MOST_CONDITIONS ? exact : [{ path: "", value: values }];
  return conditions.map(({ path, value }) => ({ path, op: "eq", value: stringifyJson(value) }));
}

function distinct(wordings: string[]): string[] {
  const usable = wordings.filter((wording) => wording.search(ANY_MARKER) === -1);
  const keys = usable.map((wording) => tokensOf(withPlaceholders(wording)).join(" "));
  return usable.filter((_wording, place) => keys.indexOf(keys[place] ?? "") === place);
}

/** Drafts a standing answer from one escalation, how it was decided, and its group's wordings. */
export async function draftRule(actor: MemberActor, escalationId: string): Promise<RuleDraft> {
  const row = await findEscalation(actor, escalationId);
  requireRole(actor, "manager");
  const request = parseStored<StoredRequest>(row.request);
  const reply =
    row.verdict && row.verdict !== "return" && row.reply
      ? parseStored<Reply>(row.reply)
      : undefined;
  const draft = {
    ...BLANK_DRAFT,
    agent: row.agentName,
    restrictedTo: row.restrictedTo ?? undefined,
    finding: row.repeats ? `repeated:${row.groupId}` : undefined,
  };

  if (row.kind === "approval" && request.action) {
    const values = row.verdict === "edit" && reply ? reply.arguments : request.action.arguments;
    const verdict = reply ? (row.verdict === "reject" ? "reject" : "approve") : "";
    return {
      ...draft,
      type: "call",
      tool: request.action.tool,
      conditions: conditionsOf(values),
      verdict,
    };
  }
  const wording = soleWording({ ...request, kind: row.kind });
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
      squeeze(wording),
      ...(await wordingsOf(row.groupId)).map(({ example }) => example),
    ]),
    isReply: !question,
    options: question?.options?.map(({ label }) => label) ?? [],
    multiSelect: question?.multiSelect ?? false,
    selected: given?.selected ?? [],
    text: (question ? given?.text : reply?.note) ?? "",
  };
}
