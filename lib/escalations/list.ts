import type { Actor, MemberActor } from "../access/actor";
import { Prisma } from "../generated/prisma/client";
import { parseInput } from "../platform/input/parse";
import { mapWithPauses } from "../platform/pauses";
import { type DecisionColumns, type DecisionWords, summarizeDecision } from "./describe-decision";
import { FLAG_COLUMNS, type FlagCounts } from "./flags";
import { type PresentedEscalation, presentEscalation } from "./present";
import type { Page } from "./schema/escalation";
import { type ListQuery, listQuery } from "./schema/queries";
import { conditionOf, whereOf } from "./store/filters";
import { findMatchingIds } from "./store/find-matching";
import { type PageQuery, readPage } from "./store/page";
import {
  type ColumnSelection,
  ESCALATIONS,
  type EscalationRow,
  JOINED_COLUMNS,
  WITHOUT_EVIDENCE,
} from "./store/row";
import { VIEW_QUERIES } from "./store/views";

const NEIGHBOURS_IN_RUN = 25;

const SUMMARY_COLUMNS = [
  ...FLAG_COLUMNS,
  "id",
  "title",
  "urgency",
  "occurrences",
  "createdAt",
  "closedAt",
  "dueAt",
  "decidedByName",
  "assigneeName",
  "claimedUntil",
  "snoozedUntil",
] as const;

/** What a line of the inbox shows. */
export type EscalationSummary = Pick<
  EscalationRow,
  (typeof SUMMARY_COLUMNS)[number] | "agentName"
> &
  FlagCounts & { hasFirstApproval: boolean };

const SUMMARIES: ColumnSelection = {
  columns: `${SUMMARY_COLUMNS.map((name) => `e."${name}"`).join(", ")}, ${JOINED_COLUMNS},
    e."firstApproval" IS NOT NULL AS "hasFirstApproval"`,
  from: ESCALATIONS,
  bytes: "0",
};

/** A line of a list, which says what was decided. */
export type ListedSummary = EscalationSummary & { decision: DecisionWords | null };

// The text of what still waits is not read.
const DECIDED_REQUEST = "CASE WHEN e.verdict IS NOT NULL THEN e.request END";

const WITH_DECISIONS: ColumnSelection = {
  columns: `${SUMMARIES.columns}, ${DECIDED_REQUEST} AS request,
    e.reply, e."firstApproval", e.erased`,
  from: ESCALATIONS,
  bytes: `coalesce(octet_length(${DECIDED_REQUEST}) + octet_length(e.reply), 0)`,
};

/** Newest first, unless a view gives the order. */
function pageQuery(
  actor: Actor,
  { limit, cursor, ...filter }: ListQuery,
  selection: ColumnSelection,
): PageQuery {
  const { order } = VIEW_QUERIES[filter.view ?? "all"];
  return { ...selection, conditions: [whereOf(actor, filter)], order, limit, cursor };
}

async function listPage<Item extends EscalationSummary | EscalationRow>(
  actor: Actor,
  input: unknown,
  selection: ColumnSelection,
): Promise<Page<Item>> {
  const { q, flag, ...plain } = parseInput(listQuery, input);
  const query = pageQuery(actor, plain, selection);
  if (q === undefined && !flag) return readPage(query);
  const ids = await findMatchingIds(query, conditionOf({ q, flag }, actor));
  return readPage({
    ...query,
    conditions: [Prisma.sql`e.id = ANY(${ids}::uuid[])`],
    cursor: undefined,
  });
}

export async function listEscalations(
  actor: Actor,
  query: unknown,
): Promise<Page<PresentedEscalation>> {
  const { items, next } = await listPage<EscalationRow>(actor, query, WITHOUT_EVIDENCE);
  return { items: items.map((row) => presentEscalation(actor, row)), next };
}

export async function listSummaries(
  actor: MemberActor,
  query: unknown,
): Promise<Page<ListedSummary>> {
  type Found = Omit<ListedSummary, "decision"> & DecisionColumns;
  const page = await listPage<Found>(actor, query, WITH_DECISIONS);
  const items = await mapWithPauses(page.items, (row) => {
    const { request, reply, firstApproval, erased, ...summary } = row;
    return { ...summary, decision: summarizeDecision(row) };
  });
  return { items, next: page.next };
}

/** What one agent raised in this escalation's run, in order, as far as a few dozen either side. */
export async function listRunOf(
  actor: MemberActor,
  row: EscalationRow,
): Promise<EscalationSummary[]> {
  if (!row.runHash) return [];
  const inRun = Prisma.sql`e."runHash" = ${row.runHash} AND e."agentId" = ${row.agentId}::uuid`;
  const side = (near: Prisma.Sql, direction: "ASC" | "DESC"): Promise<Page<EscalationSummary>> =>
    readPage({
      ...SUMMARIES,
      conditions: [whereOf(actor, { test: row.test }), inRun, near],
      order: { direction },
      limit: NEIGHBOURS_IN_RUN,
    });
  const [earlier, later] = await Promise.all([
    side(Prisma.sql`e.id < ${row.id}::uuid`, "DESC"),
    side(Prisma.sql`e.id >= ${row.id}::uuid`, "ASC"),
  ]);
  return [...earlier.items.reverse(), ...later.items];
}

async function* pagesOf(query: PageQuery): AsyncGenerator<EscalationRow[]> {
  let cursor: string | undefined;
  do {
    const { items, next } = await readPage<EscalationRow>({ ...query, limit: 1000, cursor });
    if (items.length > 0) yield items;
    cursor = next ?? undefined;
  } while (cursor);
}

/** A whole list, a page at a time. A bad query is refused at once, not at the first page. */
export function streamRows(
  actor: MemberActor,
  input: unknown,
  ...also: Prisma.Sql[]
): AsyncGenerator<EscalationRow[]> {
  const query = pageQuery(actor, parseInput(listQuery, input), WITHOUT_EVIDENCE);
  return pagesOf({ ...query, conditions: [...query.conditions, ...also] });
}
