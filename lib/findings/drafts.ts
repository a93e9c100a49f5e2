import type { MemberActor } from "../access/actor";
import type { Filter } from "../escalations/schema/filter";
import { conditionOf, whereOf } from "../escalations/store/filters";
import { Prisma } from "../generated/prisma/client";
import {
  boundApprovals,
  boundOneCall,
  boundRejections,
  type CallBounds,
  splitIntoKinds,
  testMatch,
} from "../insights/agreement/call-bounds";
import {
  IS_SMALL,
  type PastCase,
  readLatestCases,
  wasApproved,
} from "../insights/agreement/past-cases";
import { answerOf, boundQuestion } from "../insights/agreement/question-bounds";
import { countNeeded } from "../insights/agreement/reliability";
import { db } from "../platform/db";
import { isProblem } from "../platform/errors";
import { parseInput } from "../platform/input/parse";
import { parseStored } from "../platform/json/parse";
import { stringifyJson } from "../platform/json/stringify";
import { thresholdsOf } from "../settings/thresholds";
import { readDefinition } from "../standing-answers/definition";
import { isQuotable } from "../standing-answers/propose-wordings";
import { type NewRule, newRuleSchema } from "../standing-answers/schema";

const MOST_EVIDENCE = 500;
const MOST_CONTRARY = 2000;

/** A standing answer to offer, and the decisions that it was drawn from. */
export interface DraftedRule {
  rule: NewRule;
  evidence: PastCase[];
  /** How often people gave a question another answer. */
  dissents?: number;
}

/** The latest that are small enough to compare, or else just the latest one. */
export async function readEvidence(
  member: MemberActor,
  filter: Filter,
  most = MOST_EVIDENCE,
): Promise<PastCase[]> {
  const condition = whereOf(member, { ...filter, test: false });
  const cases = await readLatestCases(db(), Prisma.sql`${condition} AND ${IS_SMALL}`, most);
  return cases.length > 0 ? cases : readLatestCases(db(), condition, 1);
}

/** From all of history, the calls that the rule would decide and that people decided otherwise. */
function readContrary(
  member: MemberActor,
  agent: string | undefined,
  { match }: CallBounds,
  verdict: "approve" | "reject",
): Promise<PastCase[]> {
  const only = verdict === "approve" ? "refused" : "approved";
  const condition = whereOf(member, { agent, tool: match.tool, only, test: false });
  return readLatestCases(db(), condition, MOST_CONTRARY, testMatch(match, verdict));
}

/** Nothing if the rule could not be saved, as when it would quote a secret. */
function toDraft(rule: NewRule, evidence: PastCase[]): DraftedRule | undefined {
  const whole = { ...rule, restrictedTo: evidence[0]?.restrictedTo ?? undefined };
  const given = Object.entries(whole).filter(([, value]) => value !== undefined);
  try {
    readDefinition(parseInput(newRuleSchema, parseStored(stringifyJson(whole))));
    return { rule: Object.fromEntries(given), evidence };
  } catch (error) {
    if (isProblem(error)) return undefined;
    throw error;
  }
}

function draftApproval(agent: string | undefined, { evidence, ...bounds }: CallBounds) {
  return toDraft({ agent, ...bounds, answer: { verdict: "approve" } }, evidence);
}

function draftRejection(agent: string | undefined, { match, evidence }: CallBounds) {
  const { tool, where } = match;
  return toDraft({ agent, match: { tool, where }, answer: { verdict: "reject" } }, evidence);
}

/** Approves the commonest kind among these calls, but no call that people ever refused. */
export async function draftForCalls(
  member: MemberActor,
  agent: string,
  cases: PastCase[],
): Promise<DraftedRule | undefined> {
  const singly = cases.filter((one) => wasApproved(one) && !one.bulk);
  const [[, approved] = ["", []]] = splitIntoKinds(singly);
  const widest = boundApprovals(approved, []);
  if (!widest) return undefined;
  const bounds = boundApprovals(approved, await readContrary(member, agent, widest, "approve"));
  const isSupported = bounds && 2 * bounds.evidence.length >= approved.length;
  // Narrower bounds are proposed afresh, and may free what the wider ones pinned.
  const isClear =
    isSupported &&
    (bounds.evidence === approved ||
      (await readContrary(member, agent, bounds, "approve")).length === 0);
  return isClear ? draftApproval(agent, bounds) : undefined;
}

/** Decides one call that keeps coming, if people have always decided it the same way. */
export async function draftForOneCall(
  member: MemberActor,
  agent: string | undefined,
  decided: PastCase[],
): Promise<DraftedRule | undefined> {
  const bounds = boundOneCall(decided);
  const isRejected = decided.every(({ verdict }) => verdict === "reject");
  // A rule for several agents would also approve the call for any agent that comes later.
  const isApproved = agent !== undefined && decided.every(wasApproved);
  if (!bounds || !(isRejected || isApproved)) return undefined;
  const contrary = await readContrary(member, agent, bounds, isRejected ? "reject" : "approve");
  if (contrary.length > 0) return undefined;
  return (isRejected ? draftRejection : draftApproval)(agent, bounds);
}

/** One for each kind among these rejected calls that people never approved, the commonest first. */
export async function draftForRejections(
  member: MemberActor,
  agent: string,
  rejected: PastCase[],
): Promise<DraftedRule[]> {
  const needed = countNeeded(thresholdsOf(member.organization).agreement);
  const drafts: DraftedRule[] = [];
  for (const bounds of boundRejections(rejected.filter(({ bulk }) => !bulk))) {
    if (bounds.evidence.length < needed) break;
    const approved = await readContrary(member, agent, bounds, "reject");
    const draft = approved.length === 0 && draftRejection(agent, bounds);
    if (draft) drafts.push(draft);
  }
  return drafts;
}

/** Whether, in all of history, the agent made no other call of this tool, and was never refused. */
export async function isOnlyCall(
  member: MemberActor,
  agent: string,
  call: PastCase,
): Promise<boolean> {
  const others = Prisma.sql`${whereOf(member, { agent, tool: call.maskedAsk.action?.tool, test: false })}
    AND e.kind = 'approval' AND (e."subjectHash" <> ${call.subjectHash} OR ${conditionOf({ only: "refused" })})`;
  return (await readLatestCases(db(), others, 1)).length === 0;
}

/** Gives the answer that people give to this question. */
export function draftForQuestion(
  member: MemberActor,
  agent: string | undefined,
  answered: PastCase[],
): DraftedRule | undefined {
  const bounds = boundQuestion(answered, thresholdsOf(member.organization).agreement);
  const { answers, note } = bounds?.evidence[0]?.reply ?? {};
  const [{ selected = [], text = null } = {}] = answers ?? [];
  // Words beside an option were about that one asking.
  const choice = selected.length > 0 ? { selected } : { text: text ?? "" };
  const answer = answers ? { answers: [choice] } : { note: note ?? "" };
  if (!bounds || !isQuotable(stringifyJson(answer))) return undefined;
  const draft = toDraft({ agent, match: bounds.match, answer }, bounds.evidence);
  const given = new Set(bounds.evidence.map(answerOf));
  return (
    draft && { ...draft, dissents: answered.filter((one) => !given.has(answerOf(one))).length }
  );
}
