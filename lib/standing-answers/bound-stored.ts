import type pg from "pg";
import { type Ask, askOf } from "../escalations/ask";
import type { StoredRequest } from "../escalations/schema/request";
import type { Kind } from "../generated/prisma/enums";
import { historyStatement, SYSTEM } from "../platform/history";
import { parseStored } from "../platform/json/parse";
import { stringifyJson } from "../platform/json/stringify";
import { isJsonNumber } from "../platform/json/value";
import { valueAt } from "./call-paths";
import { type Condition, withLowerBounds } from "./conditions";
import { listWordings, type RuleDefinition } from "./definition";
import { type CallMatch, type QuestionMatch, soleWording } from "./match";
import { canAllHold } from "./overlap";
import { type PastCall, proposeBounds, withoutOutliers } from "./propose-bounds";
import { listWordingContexts } from "./propose-wordings";
import {
  ANY_AMOUNT,
  findAmounts,
  findIdsForAmounts,
  findVariables,
  replaceWithPlaceholders,
} from "./wording";

// This runs inside a migration, so it names only the columns that there were at that point.

const DECIDED_BY_RULE = `"decidedByType" = 'rule' AND NOT test AND "decidedById" = $1`;

const LATEST_DECIDED = `
  SELECT kind, request, "createdAt" AS at, "restrictedTo" FROM "Escalation"
  WHERE ${DECIDED_BY_RULE} AND erased IS DISTINCT FROM 'everything' AND octet_length(request) < 100000
  ORDER BY id DESC LIMIT 500`;

const BUSIEST_DAY = `
  SELECT count(*)::int AS count FROM "Escalation" WHERE ${DECIDED_BY_RULE}
  GROUP BY ("createdAt" AT TIME ZONE 'UTC')::date ORDER BY 1 DESC LIMIT 1`;

interface Decided {
  kind: Kind;
  request: string;
  at: Date;
  restrictedTo: string | null;
}

/** A bound below zero cannot mean "from 0", so it gets the least value that it has matched. */
function keepNegativeRanges(where: Condition[], calls: PastCall[]): Condition[] {
  const floors = withLowerBounds(where).filter((floor) => !where.includes(floor));
  const lowered = floors.flatMap((floor) => {
    if (canAllHold([floor, ...where.filter(({ path }) => path === floor.path)])) return [];
    const values = calls.map((call) => valueAt(call, floor.path)).filter(isJsonNumber);
    const [least] = withoutOutliers(values);
    return least === undefined ? [] : [{ ...floor, value: least }];
  });
  return [...lowered, ...where];
}

function boundCalls(match: CallMatch, calls: PastCall[], busiestDay?: number): RuleDefinition {
  const kept = keepNegativeRanges(match.where, calls);
  const { where, free, hidden, perDay, repeatable } = proposeBounds(calls, { kept, busiestDay });
  // A hidden value cannot be pinned, and its author had let it be anything.
  return { match: { ...match, where, free: [...free, ...hidden] }, perDay, repeatable };
}

function boundQuestions({ question: before }: QuestionMatch, asks: Ask[]): QuestionMatch {
  const question = before.map((wording) => {
    const misused = findIdsForAmounts(wording);
    return misused.length > 0 ? replaceWithPlaceholders(wording, misused) : wording;
  });
  const { options, ...around } = listWordingContexts(asks, (text) =>
    replaceWithPlaceholders(text, findVariables(text)),
  );
  const hasDetails = options?.some(({ description }) => description);
  const match = { question, ...around, options: hasDetails ? options : undefined };
  const hasAmount = (wordings: string[]) => wordings.some((text) => text.includes(ANY_AMOUNT));
  if (!hasAmount(listWordings(match))) return match;
  // An order's total in the title must not raise the limit on the credit in the question.
  const texts = asks.flatMap((ask) =>
    hasAmount(question)
      ? (soleWording(ask) ?? [])
      : listWordings({ question: [], ...listWordingContexts([ask]) }),
  );
  return { ...match, maxAmount: withoutOutliers(texts.flatMap(findAmounts)).at(-1) ?? 0 };
}

async function bound(client: pg.Client, id: string, old: RuleDefinition): Promise<RuleDefinition> {
  const { match, answer } = old;
  if (!match || ("tool" in match && answer?.verdict !== "approve")) return old;
  const { rows } = await client.query<Decided>(LATEST_DECIDED, [id]);
  // The rule comes to quote these, so it is restricted as they are.
  const restrictedTo =
    old.restrictedTo ?? rows.find((row) => row.restrictedTo)?.restrictedTo ?? undefined;
  const decided = rows
    .filter((row) => !row.restrictedTo || row.restrictedTo === restrictedTo)
    .map(({ kind, request, at }) => ({
      ask: askOf({ ...parseStored<StoredRequest>(request), kind }),
      at,
    }));
  if ("question" in match) {
    const asks = decided.map(({ ask }) => ask);
    return { ...old, match: boundQuestions(match, asks), restrictedTo };
  }
  const calls = decided.flatMap(({ ask: { action }, at }) => (action ? { ...action, at } : []));
  const [busiest] = (await client.query<{ count: number }>(BUSIEST_DAY, [id])).rows;
  return { ...old, ...boundCalls(match, calls, busiest?.count), restrictedTo };
}

/** Narrows each standing answer from before rules had bounds to what it has usually decided. */
export async function boundStoredRules(client: pg.Client): Promise<void> {
  const { rows } = await client.query<{ id: string; organizationId: string; definition: string }>(
    `SELECT id, "organizationId", definition FROM "StandingAnswer" WHERE "revokedAt" IS NULL`,
  );
  for (const { id, organizationId, definition: before } of rows) {
    const definition = await bound(client, id, parseStored<RuleDefinition>(before));
    const after = stringifyJson(definition);
    if (after === before) continue;
    await client.query(`UPDATE "StandingAnswer" SET definition = $2 WHERE id = $1`, [id, after]);
    const author = { ...SYSTEM, organization: { id: organizationId } };
    await client.query(
      historyStatement(author, "standing_answer_changed", { detail: { id, ...definition } }),
    );
  }
}
