import { type Actor, requireRole } from "../access/actor";
import { Masker } from "../evidence/masker";
import { Vault } from "../evidence/vault";
import { parseInput } from "../input/parse";
import { parseStored } from "../json/parse";
import { changeEscalation } from "./change";
import { decidedState } from "./decide";
import { checkEdit } from "./edit";
import { consequencesAtGate } from "./gate/consequences";
import { alreadyClosed } from "./hand-over";
import { overrideOf } from "./overridden";
import { commandForRuntime } from "./promptise/command";
import { readAnswer } from "./read-answer";
import { handBack } from "./routing/assignments";
import { type AnswerInput, answerSchema } from "./schema/answer";
import type { Reply } from "./schema/escalation";
import type { StoredRequest } from "./schema/request";
import type { Row, State } from "./store/row";

/** Questions and options come from the masked request, so only what the member wrote is masked. */
function maskReply(reply: Reply, masker: Masker): Reply {
  const answers = reply.answers?.map((given) => ({ ...given, text: masker.mask(given.text, {}) }));
  const edited = reply.arguments;
  return {
    ...reply,
    answers: answers ?? null,
    arguments:
      edited === null ? null : masker.mask(edited, { free: true }, ["action", "arguments"]),
    note: masker.mask(reply.note, {}),
  };
}

async function decide(decider: Actor, row: Row, input: AnswerInput): Promise<Partial<State>> {
  const request = parseStored<StoredRequest>(row.request);
  const vault = new Vault(row.sealed);
  let { verdict, reply } = readAnswer(row.kind, request, input);
  if (reply.limit !== undefined) requireRole(decider, "manager");

  let editHash: string | undefined;
  if (verdict === "edit" && request.action) {
    editHash = await checkEdit(row, request.action, reply.arguments, vault);
    if (!editHash) [verdict, reply] = ["approve", { ...reply, arguments: null }];
  }
  const { suggestion, sensitive } = vault.unseal(request);
  const override =
    decider.type === "user" ? overrideOf(row.kind, suggestion, verdict, vault.unseal(reply)) : null;
  const masked = maskReply(
    reply,
    new Masker(vault, decider.organization, sensitive, "edited value"),
  );
  return {
    ...decidedState(decider, { verdict, reply: masked }, request.validFor),
    sealed: vault.encrypted(),
    overridden: override === null ? null : override !== false,
    overrideWay: override || null,
    editHash: editHash ?? null,
    feedback: decider.type === "user" ? [...new Set(input.feedback)] : [],
  };
}

/** `reviewMs` is how long the item was open and visible, which only the console knows. */
export function answer(actor: Actor, id: string, body: unknown, reviewMs?: number): Promise<Row> {
  return changeEscalation(actor, id, async (row) => {
    if (actor.type === "user" || actor.id !== row.assigneeId) requireRole(actor, "operator");
    if (row.status !== "pending") throw alreadyClosed(actor, row);
    const input = parseInput(answerSchema, body);
    if (actor.type === "agent" && input.verdict === "return")
      return handBack(actor, row, input.note);
    const decision = await decide(actor, row, input);
    const set = { ...decision, reviewMs: reviewMs ?? null };
    if (!row.origin) return { event: "decided", set };
    const follow = row.origin === "promptise" ? commandForRuntime : consequencesAtGate;
    return { event: "decided", set, ...(await follow(actor, row, input)) };
  });
}
