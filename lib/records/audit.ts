import { z } from "zod";
import { type MemberActor, requireRole } from "../access/actor";
import {
  DECISION_COLUMNS,
  type DecisionWords,
  describeDecision,
  summarizeDecision,
} from "../escalations/describe-decision";
import { streamRows } from "../escalations/list";
import type { Page } from "../escalations/schema/escalation";
import type { EscalationRow } from "../escalations/store/row";
import { type ActorType, Prisma, type Verdict } from "../generated/prisma/client";
import { writeCsv } from "../platform/csv";
import { db } from "../platform/db";
import {
  type AuditedEvent,
  type AuditKind,
  type HistoryEvent,
  listEventsAuditedAs,
  MANAGEMENT_EVENTS,
} from "../platform/history-events";
import { oneOf, timestampField } from "../platform/input/fields";
import { exactObject } from "../platform/input/objects";
import { parseInput } from "../platform/input/parse";
import { mapWithPauses } from "../platform/pauses";
import { toStorableText } from "../platform/text";
import { AUDIT_KINDS } from "./audit-kinds";

const { sql } = Prisma;
const PAGE = 50;
const EXPORT_PAGE = 250;

const auditQuery = exactObject({
  kind: oneOf(Object.keys(AUDIT_KINDS) as [AuditKind]).optional(),
  who: z.string().trim().max(200).transform(toStorableText).optional(),
  from: timestampField.optional(),
  to: timestampField.optional(),
  cursor: z
    .string()
    .regex(/^\d{1,18}$/, "Expected the `next` of an earlier page.")
    .optional(),
});

type Query = z.output<typeof auditQuery>;

interface StoredEntry {
  id: string;
  at: Date;
  event: AuditedEvent;
  actorType: ActorType;
  actorName: string;
  /** Names can be changed and shared, so a person's address goes with theirs. */
  actorEmail: string | null;
  escalationId: string | null;
  title: string | null;
  verdict: Verdict | null;
  /** As JSON. */
  detail: string | null;
  /** The key, agent, member, team or channel that the entry is about. */
  subject: string | null;
}

export type AuditEntry = StoredEntry & { decision: DecisionWords | null };

const ENTRY_COLUMNS: (keyof StoredEntry)[] = [
  "id",
  "at",
  "event",
  "actorType",
  "actorName",
  "actorEmail",
  "escalationId",
  "title",
  "verdict",
  "detail",
];

/** The names are written into the SQL, so that the planner can match them to a partial index. */
function isOneOf(events: readonly HistoryEvent[]): Prisma.Sql {
  return Prisma.raw(`h.event IN (${events.map((event) => `'${event}'`).join(", ")})`);
}

/** Each condition is one that a partial index answers in order. */
function sourcesOf(organizationId: string): Record<AuditKind, Prisma.Sql[]> {
  const ours = sql`h."organizationId" = ${organizationId}::uuid`;
  return {
    // One for each event, since they are in different indexes.
    decisions: listEventsAuditedAs("decisions").map(
      (event) => sql`${ours} AND ${isOneOf([event])}`,
    ),
    reveals: [sql`${ours} AND ${isOneOf(listEventsAuditedAs("reveals"))}`],
    settings: [
      sql`${ours} AND h."escalationId" IS NULL AND ${isOneOf(MANAGEMENT_EVENTS)}`,
      sql`${ours} AND h."escalationId" IS NOT NULL AND ${isOneOf(listEventsAuditedAs("settings"))}`,
    ],
    // These belong to a person and no organization. Each sees those of its members, while they were.
    accounts: [
      sql`h."organizationId" IS NULL AND h."escalationId" IS NULL AND (
        at >= (SELECT "createdAt" FROM "Membership" WHERE "organizationId" = ${organizationId}::uuid AND "userId" = h."actorId")
        OR EXISTS (SELECT FROM "PastMembership" WHERE "organizationId" = ${organizationId}::uuid AND "userId" = h."actorId"
          AND h.at BETWEEN "joinedAt" AND "removedAt"))`,
    ],
  };
}

function nameSubject({ event, escalationId, detail }: StoredEntry): string | null {
  if (escalationId || !detail) return null;
  const { kind, hint, agent, email, name } = JSON.parse(detail);
  const owner = [email, agent, name].find((value) => typeof value === "string") ?? null;
  if (!event.startsWith("key_")) return owner;
  return `${kind} key ending in ${hint}${owner ? `, of ${owner}` : ""}`;
}

async function readEntries(
  actor: MemberActor,
  query: Query,
  limit: number,
): Promise<Page<StoredEntry>> {
  const { kind, who, from, to, cursor } = query;
  const sources = sourcesOf(actor.organization.id);
  const filters = [
    who &&
      sql`(strpos(lower("actorName"), lower(${who})) > 0 OR "actorId" = ANY(ARRAY(SELECT id FROM "User" WHERE strpos(email, lower(${who})) > 0)))`,
    from && sql`at >= ${from}`,
    to && sql`at < ${to}`,
    cursor && sql`id < ${cursor}::bigint`,
  ].flatMap((filter) => filter || []);
  const newest = (kind ? sources[kind] : Object.values(sources).flat()).map(
    (source) => sql`(SELECT * FROM "HistoryEntry" h
      WHERE ${Prisma.join([source, ...filters], " AND ")} ORDER BY id DESC LIMIT ${limit + 1})`,
  );
  const entries = await db().$queryRaw<StoredEntry[]>`
    SELECT h.id::text AS id, h.at, h.event, h."actorType", h."actorName", u.email AS "actorEmail",
      h."escalationId", e.title, CASE WHEN h.event = 'decided' THEN e.verdict END AS verdict, h.detail,
      a.name AS subject
    FROM (${Prisma.join(newest, " UNION ALL ")}) h
    LEFT JOIN "Escalation" e ON e.id = h."escalationId" LEFT JOIN "User" u ON u.id = h."actorId"
    LEFT JOIN "Agent" a ON a.id = e."agentId" AND ${isOneOf(listEventsAuditedAs("settings"))}
    ORDER BY h.id DESC LIMIT ${limit + 1}`;
  const items = entries
    .slice(0, limit)
    .map((entry) => ({ ...entry, subject: entry.subject ?? nameSubject(entry) }));
  return { items, next: entries.length > limit ? (items.at(-1)?.id ?? null) : null };
}

/** Adds to each decision's entry what its escalation says was decided. */
async function addDecisions<Words>(
  actor: MemberActor,
  entries: StoredEntry[],
  describe: (row: EscalationRow) => Words | null,
): Promise<(StoredEntry & { decision: Words | null })[]> {
  const ids = entries.flatMap(({ verdict, escalationId }) => (verdict && escalationId) || []);
  const decisions = new Map<string | null, Words | null>();
  for await (const rows of streamRows(actor, {}, sql`e.id = ANY(${ids}::uuid[])`)) {
    await mapWithPauses(rows, (row) => decisions.set(row.id, describe(row)));
  }
  return entries.map((entry) => ({
    ...entry,
    decision: (entry.verdict && decisions.get(entry.escalationId)) ?? null,
  }));
}

/** Newest first. */
export async function listAudit(actor: MemberActor, query: unknown): Promise<Page<AuditEntry>> {
  requireRole(actor, "admin");
  const { items, next } = await readEntries(actor, parseInput(auditQuery, query), PAGE);
  return { items: await addDecisions(actor, items, summarizeDecision), next };
}

async function* readLines(actor: MemberActor, query: Query): AsyncGenerator<object[]> {
  let { cursor } = query;
  do {
    const { items, next } = await readEntries(actor, { ...query, cursor }, EXPORT_PAGE);
    const entries = await addDecisions(actor, items, describeDecision);
    yield entries.map((entry) => ({ ...entry, ...entry.decision, id: BigInt(entry.id) }));
    cursor = next ?? undefined;
  } while (cursor);
}

/** All that the filter finds, a page at a time. The filter is checked before the first byte. */
export function auditCsv(actor: MemberActor, query: unknown): AsyncGenerator<string> {
  requireRole(actor, "admin");
  const lines = readLines(actor, parseInput(auditQuery, query));
  return writeCsv([...ENTRY_COLUMNS, ...DECISION_COLUMNS, "subject"], lines);
}
