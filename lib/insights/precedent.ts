import type { MemberActor } from "../access/actor";
import { db } from "../db";
import { findEscalation } from "../escalations/change";
import { listSummaries } from "../escalations/list";
import type { Reply } from "../escalations/schema/escalation";
import type { StoredRequest } from "../escalations/schema/request";
import { activeRules } from "../escalations/standing-answers/active";
import { rulingOn } from "../escalations/standing-answers/apply";
import { describeAnswer, describeRule } from "../escalations/standing-answers/definition";
import type { Row } from "../escalations/store/row";
import { MOST_AT_ONCE } from "../escalations/vocabulary";
import { parseStored } from "../json/parse";
import { isAdmitted } from "../policy/directory";
import { soleWording } from "../policy/match";
import { idsIn, PLACEHOLDER, tokensOf, withPlaceholders } from "../policy/wording";
import { maskParticulars } from "./grouping/signature";

const MOST_DECISIONS = 5;
const MOST_WORDINGS = 200;

export interface Precedent {
  /** How many other escalations are in its group. */
  others: number;
  /** The latest of those that a person decided. */
  decisions: (Pick<Row, "id" | "title" | "verdict" | "decidedByName" | "closedAt"> & {
    words: string;
  })[];
  /** What else is in the inbox and could take the same answer: its repeats, or calls of its tool. */
  waitingAlike: string[];
  /** A standing answer that knows this question in other words, and the wording to teach it. */
  nearRule: { id: string; text: string; wording: string } | null;
}

export function wordingsOf(groupId: string | null): Promise<{ example: string }[]> {
  if (!groupId) return Promise.resolve([]);
  return db().wording.findMany({
    where: { groupId, answerable: true },
    select: { example: true },
    take: MOST_WORDINGS,
  });
}

/** Ids vary only where the rule's author let all of them vary. A number they kept may be a limit. */
function wordingToAdd(asked: string, known: string[]): string {
  const count = idsIn(asked).length;
  const allVary = known.every(
    (wording) => idsIn(wording).length === 0 && wording.split(PLACEHOLDER).length === count + 1,
  );
  return allVary ? withPlaceholders(asked) : asked;
}

async function nearRuleOf(reader: MemberActor, row: Row): Promise<Precedent["nearRule"]> {
  const request = parseStored<StoredRequest>(row.request);
  const asked = soleWording({ ...request, kind: row.kind });
  if (asked === undefined || row.decidedByType === "rule") return null;
  const examples = [asked, ...(await wordingsOf(row.groupId)).map(({ example }) => example)];
  const outline = (text: string): string =>
    maskParticulars(text.replaceAll(PLACEHOLDER, "0")).replace(/[\p{P}\s]/gu, "");
  const outlines = new Set(examples.map(outline));
  for (const rule of await activeRules(row.organizationId, row.agentId)) {
    const { match, answer } = rule;
    if (!match || !answer || !("question" in match) || rule.matches({ words: tokensOf(asked) }))
      continue;
    if (
      !match.question.some((known) => outlines.has(outline(known))) ||
      !rulingOn(row.kind, request, answer)
    )
      continue;
    if (!isAdmitted(reader, rule.restrictedTo ?? null)) continue;
    return { id: rule.id, text: describeRule(rule), wording: wordingToAdd(asked, match.question) };
  }
  return null;
}

async function waitingAlikeTo(actor: MemberActor, row: Row): Promise<string[]> {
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
export async function precedentFor(actor: MemberActor, id: string): Promise<Precedent> {
  const row = await findEscalation(actor, id);
  const nearRule = await nearRuleOf(actor, row);
  const waitingAlike = await waitingAlikeTo(actor, row);
  if (!row.groupId) return { others: 0, decisions: [], nearRule, waitingAlike };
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
    words: describeAnswer(parseStored<Reply>(reply ?? "{}")),
  }));
  return { others, decisions, nearRule, waitingAlike };
}
