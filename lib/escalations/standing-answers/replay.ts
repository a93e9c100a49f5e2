import { type MemberActor, requireRole } from "../../access/actor";
import { secondsFromNow } from "../../clock";
import { db } from "../../db";
import { Vault } from "../../evidence/vault";
import { Prisma } from "../../generated/prisma/client";
import { parseInput } from "../../input/parse";
import { parseStored } from "../../json/parse";
import { askOf, type Match, matcherFor } from "../../policy/match";
import { tokensOf } from "../../policy/wording";
import { storable } from "../../text";
import { everyRow } from "../list";
import type { Reply } from "../schema/escalation";
import type { StoredRequest } from "../schema/request";
import type { Row } from "../store/row";
import { mayApprove, rulingOn, substanceOf } from "./apply";
import { describeAnswer, readDefinition } from "./definition";
import { newRuleSchema } from "./schema";

const DAYS = 90;
const MOST_EXAMINED = 5000;
const MOST_LISTED = 20;

export interface Replay {
  days: number;
  /** Set if there was more history than is examined: how many of the latest were. */
  cutAt?: number;
  answered: number;
  /** Of those, how many a person decided the same way, and how many otherwise. */
  agreed: number;
  differed: number;
  /** Matches it would have left to a person, since no standing answer may approve them. */
  heldBack: number;
  differences: (Pick<Row, "id" | "title" | "verdict" | "decidedByName" | "closedAt"> & {
    words: string;
  })[];
}

/** Cheaply rules out most history. Every wording has a longest word that a match must contain. */
function candidates(match: Match): Prisma.Sql {
  if ("tool" in match) return Prisma.sql`e.kind = 'approval' AND e.tool = ${storable(match.tool)}`;
  const patterns = match.question.map((wording) => {
    const words = tokensOf(wording).filter((token) => /^[a-z]+$/.test(token));
    return `%${words.sort((left, right) => right.length - left.length)[0] ?? ""}%`;
  });
  return Prisma.sql`e.kind IN ('question', 'blocker') AND e.request ILIKE ANY(${patterns}::text[])`;
}

async function* oneByOne(pages: AsyncGenerator<Row[]>): AsyncGenerator<Row> {
  for await (const rows of pages) yield* rows;
}

/** What a standing answer would have done, had it been there. Saves nothing. */
export async function replayRule(actor: MemberActor, input: unknown): Promise<Replay> {
  requireRole(actor, "manager");
  const rule = parseInput(newRuleSchema, input);
  const { match, answer } = readDefinition(rule);
  const replay: Replay = {
    days: DAYS,
    answered: 0,
    agreed: 0,
    differed: 0,
    heldBack: 0,
    differences: [],
  };
  if (!match || !answer) return replay;
  const matches = matcherFor(match);
  const agents = await db().agent.findMany({ where: { organizationId: actor.organization.id } });
  const scope = {
    agent: rule.agent,
    from: secondsFromNow(-DAYS * 86_400).toISOString(),
    test: false,
  };

  let examined = 0;
  for await (const row of oneByOne(everyRow(actor, scope, candidates(match)))) {
    if (++examined > MOST_EXAMINED) return { ...replay, cutAt: MOST_EXAMINED };
    const request = parseStored<StoredRequest>(row.request);
    const ask = askOf({ ...new Vault(row.sealed).unseal(request), kind: row.kind });
    const ruling = ask && matches(ask) && rulingOn(row.kind, request, answer);
    if (!ruling) continue;
    const agent = agents.find(({ id }) => id === row.agentId);
    if (ruling.verdict === "approve" && agent && !mayApprove(actor.organization, agent, request)) {
      replay.heldBack += 1;
      continue;
    }
    replay.answered += 1;
    if (row.decidedByType !== "user" || !row.verdict || !row.reply) continue;
    const reply = parseStored<Reply>(row.reply);
    if (substanceOf({ verdict: row.verdict, reply }) === substanceOf(ruling)) {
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
