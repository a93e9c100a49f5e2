import type { MemberActor } from "../access/actor";
import { askOf } from "../escalations/ask";
import { findEscalation } from "../escalations/change";
import { listSummaries } from "../escalations/list";
import type { StoredReply } from "../escalations/schema/escalation";
import type { EscalationRow } from "../escalations/store/row";
import { MOST_AT_ONCE } from "../escalations/vocabulary";
import { db } from "../platform/db";
import { parseStored } from "../platform/json/parse";
import { isAdmitted } from "../settings/directory";
import { activeRules } from "../standing-answers/active";
import { describeAnswer, describeRule } from "../standing-answers/describe";
import { listRuleNotes, type RuleNote } from "../standing-answers/explain";
import { fitAnswer, readForJudging } from "../standing-answers/judge";
import { compileMatch, soleWording } from "../standing-answers/match";
import { isQuotable } from "../standing-answers/propose-wordings";
import { ANY_AMOUNT, ANY_ID, findVariables, withAnyIds } from "../standing-answers/wording";
import { type LookAlikeOffer, listLookAlikes } from "./grouping/look-alikes";
import { maskParticulars } from "./grouping/particulars";

const MOST_DECISIONS = 5;
const MOST_OFFERS = 2;
const MOST_WORDINGS = 200;

export interface Precedent {
  /** How many other escalations are in its group. */
  others: number;
  /** The latest of those that a person decided. */
  decisions: (Pick<EscalationRow, "id" | "title" | "verdict" | "decidedByName" | "closedAt"> & {
    words: string;
  })[];
  /** What else is in the inbox and could take the same answer: its repeats, or calls of its tool. */
  waitingAlike: string[];
  /** A standing answer that knows this question in other words, and the wording to teach it. */
  nearRule: { id: string; text: string; wording: string } | null;
  /** The standing answers that nearly decided it, and why each did not. */
  ruleNotes: RuleNote[];
  /** Other groups that may be the same decision. They count in nothing above. */
  lookAlikes: LookAlikeOffer[];
}

export function wordingsOf(groupId: string | null): Promise<{ example: string }[]> {
  if (!groupId) return Promise.resolve([]);
  return db().wording.findMany({
    where: { groupId, answerable: true, outdated: false },
    select: { example: true },
    take: MOST_WORDINGS,
  });
}

/** Ids vary only where the rule's author let all of them vary. A number they kept may be a limit. */
function wordingToAdd(asked: string, known: string[]): string {
  const general = withAnyIds(asked);
  const countIds = (wording: string): number => wording.split(ANY_ID).length;
  const allVary = known.every(
    (wording) => findVariables(wording).length === 0 && countIds(wording) === countIds(general),
  );
  return allVary ? general : asked;
}

async function nearRuleOf(reader: MemberActor, row: EscalationRow): Promise<Precedent["nearRule"]> {
  if (row.decidedByType === "rule" || (row.kind !== "question" && row.kind !== "blocker"))
    return null;
  const asked = readForJudging(row);
  const own = soleWording(askOf({ ...asked.request, kind: row.kind }));
  if (own === undefined || !isQuotable(own)) return null;
  const examples = [own, ...(await wordingsOf(row.groupId)).map(({ example }) => example)];
  const outline = (text: string): string =>
    maskParticulars(withAnyIds(text).replaceAll(ANY_ID, "0").replaceAll(ANY_AMOUNT, "0")).replace(
      /[\p{P}\s]/gu,
      "",
    );
  const outlines = new Set(examples.map(outline));
  for (const rule of await activeRules(row.organizationId, row.agentId)) {
    const { match, answer } = rule;
    // One that knows these very words has a note instead.
    if (!match || !answer || !("question" in match) || rule.findMismatches(asked.ask)) continue;
    if (!match.question.some((known) => outlines.has(outline(known)))) continue;
    if (!fitAnswer(asked, answer) || !isAdmitted(reader, rule.restrictedTo ?? null)) continue;
    const wording = wordingToAdd(own, match.question);
    // The wording is offered only where it is all that the rule lacks.
    if (compileMatch({ ...match, question: [wording] })(asked.ask)?.length !== 0) continue;
    return { id: rule.id, text: describeRule(rule), wording };
  }
  return null;
}

async function waitingAlikeTo(actor: MemberActor, row: EscalationRow): Promise<string[]> {
  const { kind, tool, agentName: agent, groupId: group, test } = row;
  const alike = kind === "approval" && tool ? { kind, tool, agent } : group && { kind, group };
  if (row.status !== "pending" || !alike) return [];
  const { items } = await listSummaries(actor, {
    ...alike,
    test,
    view: "inbox",
    limit: MOST_AT_ONCE,
  });
  return items.flatMap(({ id }) => (id === row.id ? [] : id)).slice(0, MOST_AT_ONCE - 1);
}

/** How this decision went before. */
export async function findPrecedent(actor: MemberActor, id: string): Promise<Precedent> {
  const row = await findEscalation(actor, id);
  const nearRule = await nearRuleOf(actor, row);
  const ruleNotes = await listRuleNotes(actor, row);
  const waitingAlike = await waitingAlikeTo(actor, row);
  if (!row.groupId)
    return { others: 0, decisions: [], lookAlikes: [], nearRule, ruleNotes, waitingAlike };
  const where = { groupId: row.groupId, id: { not: row.id } };
  const [others, decided] = await Promise.all([
    db().escalation.count({ where }),
    db().escalation.findMany({
      where: { ...where, decidedByType: "user" },
      select: {
        id: true,
        title: true,
        verdict: true,
        decidedByName: true,
        closedAt: true,
        reply: true,
      },
      orderBy: { id: "desc" },
      take: MOST_DECISIONS,
    }),
  ]);
  const decisions = decided.map(({ reply, ...decision }) => ({
    ...decision,
    words: describeAnswer(parseStored<StoredReply>(reply ?? "{}")),
  }));
  const isWorded = row.kind === "question" || row.kind === "blocker";
  const offers = isWorded ? await listLookAlikes(actor, { group: row.groupId }) : [];
  const lookAlikes = offers.slice(0, MOST_OFFERS);
  return { others, decisions, lookAlikes, nearRule, ruleNotes, waitingAlike };
}
