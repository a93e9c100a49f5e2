import { type Ask, askOf } from "../../escalations/ask";
import type { StoredReply } from "../../escalations/schema/escalation";
import { ESCALATIONS, type EscalationRow } from "../../escalations/store/row";
import { Prisma } from "../../generated/prisma/client";
import type { Transaction } from "../../platform/db";
import { parseStored } from "../../platform/json/parse";
import { type JudgedEscalation, readForJudging } from "../../standing-answers/judge";

const PAGE = 50;
const LARGEST_EVIDENCE = 32_000;
// Cases are compared in one go, on the thread that serves agents.
const MOST_CHARACTERS = 1_000_000;

const COLUMNS = [
  ...["id", "agentId", "kind", "request", "sealed", "reply", "createdAt", "restrictedTo"],
  ...["verdict", "decidedByType", "overridden", "bulk", "reviewMs", "subjectHash"],
] as const;

type Columns = Pick<EscalationRow, (typeof COLUMNS)[number]>;

/** An escalation, with what was decided. */
export interface PastCase extends JudgedEscalation, Omit<Columns, "request" | "sealed" | "reply"> {
  /** What a rule may quote. */
  maskedAsk: Ask;
  reply?: StoredReply;
}

/** A larger request is no pattern, and would be slow to compare with hundreds of others. */
export const IS_SMALL = Prisma.sql`octet_length(e.request) < ${LARGEST_EVIDENCE}`;

function toCase(row: Columns): PastCase {
  const { sealed, reply, ...rest } = row;
  const asked = readForJudging(row);
  const maskedAsk = sealed ? askOf({ ...asked.request, kind: row.kind }) : asked.ask;
  return {
    ...rest,
    ...asked,
    maskedAsk,
    reply: reply ? parseStored<StoredReply>(reply) : undefined,
  };
}

/** The latest that meet the condition, read a page at a time so that agents are served in between. */
export async function readLatestCases(
  connection: Transaction,
  condition: Prisma.Sql,
  most: number,
  keep: (one: PastCase) => boolean = () => true,
): Promise<PastCase[]> {
  const ids = await connection.$queryRaw<{ id: string }[]>`
    SELECT e.id FROM ${Prisma.raw(ESCALATIONS)}
    WHERE ${condition} AND e.erased IS DISTINCT FROM 'everything' ORDER BY e.id DESC LIMIT ${most}`;
  const cases: PastCase[] = [];
  let characters = 0;
  for (let start = 0; start < ids.length && characters < MOST_CHARACTERS; start += PAGE) {
    const page = ids.slice(start, start + PAGE).map(({ id }) => id);
    const rows = await connection.$queryRaw<Columns[]>`
      SELECT ${Prisma.raw(COLUMNS.map((name) => `"${name}"`).join())} FROM "Escalation"
      WHERE id = ANY(${page}::uuid[]) ORDER BY id DESC`;
    for (const row of rows) {
      const one = toCase(row);
      if (!keep(one)) continue;
      cases.push(one);
      characters += row.request.length;
    }
  }
  return cases;
}

export function isAdvisedAgainst({ request }: PastCase): boolean {
  return request.suggestion?.verdict === "reject";
}

/** A person approved the call just as it was proposed. */
export function wasApproved(one: PastCase): boolean {
  return one.decidedByType === "user" && one.verdict === "approve" && !one.overridden;
}

/** A person rejected the call, changed it, or said that it rested on a wrong assumption. */
export function wasRefused({ decidedByType, verdict, reply }: PastCase): boolean {
  const isRefusal = verdict === "reject" || verdict === "edit" || !!reply?.assumptionWrong;
  return decidedByType === "user" && isRefusal;
}

/** The largest part first. */
export function splitBy<Item>(items: Item[], keyOf: (item: Item) => string): [string, Item[]][] {
  const parts = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const part = parts.get(key) ?? [];
    part.push(item);
    parts.set(key, part);
  }
  return [...parts].sort(([, left], [, right]) => right.length - left.length);
}
