import type { Actor, MemberActor } from "../access/actor";
import { Prisma } from "../generated/prisma/client";
import { parseInput } from "../input/parse";
import { squeeze, storable } from "../text";
import { type Outgoing, present } from "./present";
import type { Page } from "./schema/escalation";
import { type ListQuery, listQuery } from "./schema/queries";
import { readPage, type Selection } from "./store/page";
import { ROW_COLUMNS, type Row, WITH_AGENT } from "./store/row";
import { VIEW_QUERIES, visibleTo } from "./store/views";

const SUMMARY_COLUMNS = [
  "id",
  "title",
  "kind",
  "status",
  "urgency",
  "test",
  "occurrences",
  "createdAt",
  "closedAt",
  "verdict",
  "decidedByName",
] as const;

/** What a line of the inbox shows. */
export type Summary = Pick<Row, (typeof SUMMARY_COLUMNS)[number] | "agentName">;

const SUMMARIES: Selection = {
  columns: `${SUMMARY_COLUMNS.map((name) => `e."${name}"`).join(", ")}, a.name AS "agentName"`,
  from: WITH_AGENT,
  bytes: "0",
};

const WITHOUT_EVIDENCE: Selection = {
  columns: ROW_COLUMNS,
  from: WITH_AGENT,
  bytes: "octet_length(e.request) + coalesce(octet_length(e.reply), 0)",
};

function mentions(word: string): Prisma.Sql {
  const pattern = `%${storable(word).replace(/[\\%_]/g, "\\$&")}%`;
  return Prisma.sql`(e.title ILIKE ${pattern} OR e.tool ILIKE ${pattern})`;
}

function conditionsOf(actor: Actor, query: ListQuery): Prisma.Sql[] {
  const { view, status, agent, kind, urgency, q, from, to } = query;
  const conditions = [
    visibleTo(actor),
    view && VIEW_QUERIES[view].condition,
    status && Prisma.sql`e.status = ${status}::"Status"`,
    kind && Prisma.sql`e.kind = ${kind}::"Kind"`,
    urgency && Prisma.sql`e.urgency = ${urgency}::"Urgency"`,
    agent &&
      Prisma.sql`e."agentId" = (SELECT id FROM "Agent"
        WHERE "organizationId" = ${actor.organization.id}::uuid AND name = ${agent})`,
    from && Prisma.sql`e."createdAt" >= ${from}`,
    to && Prisma.sql`e."createdAt" < ${to}`,
    ...(q?.trim() ? squeeze(q).split(" ").map(mentions) : []),
  ];
  return conditions.filter((condition) => typeof condition === "object");
}

function readList<Item extends Summary>(
  actor: Actor,
  input: unknown,
  selection: Selection,
): Promise<Page<Item>> {
  const query = parseInput(listQuery, input);
  const order = query.view ? VIEW_QUERIES[query.view].order : { direction: "DESC" as const };
  const { limit, cursor } = query;
  return readPage({ ...selection, conditions: conditionsOf(actor, query), order, limit, cursor });
}

/** Newest first, unless a view gives the order. */
export async function listEscalations(actor: Actor, query: unknown): Promise<Page<Outgoing>> {
  const { items, next } = await readList<Row>(actor, query, WITHOUT_EVIDENCE);
  return { items: items.map((row) => present(actor, row)), next };
}

export function listSummaries(actor: MemberActor, query: unknown): Promise<Page<Summary>> {
  return readList(actor, query, SUMMARIES);
}
