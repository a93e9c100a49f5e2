import { setImmediate } from "node:timers/promises";
import { type MemberActor, requireRole } from "../access/actor";
import { findAgent } from "../access/agents";
import { streamRows } from "../escalations/list";
import type { StoredReply } from "../escalations/schema/escalation";
import type { EscalationRow } from "../escalations/store/row";
import { Prisma } from "../generated/prisma/client";
import { daysAgo } from "../platform/clock";
import { db } from "../platform/db";
import { parseInput } from "../platform/input/parse";
import { parseStored } from "../platform/json/parse";
import { toStorableText } from "../platform/text";
import { activeRules, appliesTo, compileDefinition } from "./active";
import { warnOfOverlaps } from "./conflicts";
import { readDefinition } from "./definition";
import { describeAnswer } from "./describe";
import {
  decisionKey,
  findRestraint,
  isUnanimous,
  listRuleDecisions,
  readForJudging,
} from "./judge";
import { listCharges, trackAllowances } from "./limits";
import type { Match } from "./match";
import { newRuleSchema } from "./schema";
import { tokenize } from "./wording";

const DAYS = 90;
const MOST_EXAMINED = 5000;
const MOST_LISTED = 20;
const BETWEEN_PAUSES = 20;

export interface Replay {
  days: number;
  /** Set if there was more history than is examined: how many of the latest were. */
  cutAt?: number;
  answered: number;
  /** Of those, how many a person decided the same way, and how many otherwise. */
  agreed: number;
  differed: number;
  /** Matches it would have left to a person, since no standing answer may decide them. */
  heldBack: number;
  /** Those on which a standing answer in force disagrees with it, and those past its limits. */
  conflicts: number;
  overLimit: number;
  /** Standing answers that it repeats or conflicts with. */
  warnings: string[];
  differences: (Pick<EscalationRow, "id" | "title" | "verdict" | "decidedByName" | "closedAt"> & {
    words: string;
  })[];
}

/** Cheaply rules out most history. Every wording has a longest word that a match must contain. */
function candidates(match: Match): Prisma.Sql {
  if ("tool" in match)
    return Prisma.sql`e.kind = 'approval' AND e.tool = ${toStorableText(match.tool)}`;
  const patterns = match.question.map((wording) => {
    const words = tokenize(wording).flatMap(({ text }) => (/^[a-z]+$/.test(text) ? text : []));
    return `%${words.sort((left, right) => right.length - left.length)[0] ?? ""}%`;
  });
  return Prisma.sql`e.kind IN ('question', 'blocker') AND e.request ILIKE ANY(${patterns}::text[])`;
}

async function* oneByOne(pages: AsyncGenerator<EscalationRow[]>): AsyncGenerator<EscalationRow> {
  for await (const rows of pages) yield* rows;
}

/** What a standing answer would have done, had it been there. Saves nothing. */
export async function replayRule(actor: MemberActor, input: unknown): Promise<Replay> {
  requireRole(actor, "manager");
  const rule = parseInput(newRuleSchema, input);
  const definition = readDefinition(rule);
  const { match, answer } = definition;
  const agentId = rule.agent && (await findAgent(actor, rule.agent)).id;
  const inForce = await activeRules(actor.organization.id, agentId);
  const replay: Replay = {
    days: DAYS,
    answered: 0,
    agreed: 0,
    differed: 0,
    heldBack: 0,
    conflicts: 0,
    overLimit: 0,
    warnings: warnOfOverlaps(definition, inForce),
    differences: [],
  };
  if (!match || !answer) return replay;
  const draft = { id: "draft", ...definition, findMismatches: compileDefinition(definition) };
  const spend = trackAllowances();
  const agents = await db().agent.findMany({ where: { organizationId: actor.organization.id } });
  const scope = {
    agent: rule.agent,
    from: daysAgo(DAYS).toISOString(),
    test: false,
  };

  let examined = 0;
  for await (const row of oneByOne(streamRows(actor, scope, candidates(match)))) {
    if (++examined > MOST_EXAMINED) return { ...replay, cutAt: MOST_EXAMINED };
    // Agents are served from this thread too.
    if (examined % BETWEEN_PAUSES === 0) await setImmediate();
    const asked = readForJudging(row);
    const [ruling] = listRuleDecisions([draft], asked);
    if (!ruling) continue;
    const agent = agents.find(({ id }) => id === row.agentId);
    if (agent && findRestraint(actor.organization, agent, asked, ruling)) {
      replay.heldBack += 1;
      continue;
    }
    const others = inForce.filter((other) => appliesTo(other, row.agentId));
    if (!isUnanimous([ruling, ...listRuleDecisions(others, asked)])) {
      replay.conflicts += 1;
      continue;
    }
    if (!spend(row.createdAt, listCharges(draft, asked.ask))) {
      replay.overLimit += 1;
      continue;
    }
    replay.answered += 1;
    if (row.decidedByType !== "user" || !row.verdict || !row.reply) continue;
    const reply = parseStored<StoredReply>(row.reply);
    if (decisionKey({ verdict: row.verdict, reply }) === decisionKey(ruling)) {
      replay.agreed += 1;
    } else if (++replay.differed <= MOST_LISTED) {
      const { id, title, verdict, decidedByName, closedAt } = row;
      replay.differences.push({
        id,
        title,
        verdict,
        decidedByName,
        closedAt,
        words: describeAnswer(reply),
      });
    }
  }
  return replay;
}
