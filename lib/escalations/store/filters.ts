import type { Actor } from "../../access/actor";
import { Prisma } from "../../generated/prisma/client";
import { now } from "../../platform/clock";
import { firstIdAt } from "../../platform/ids";
import { collapseWhitespace, toStorableText } from "../../platform/text";
import { runHash } from "../hashes";
import type { Filter } from "../schema/filter";
import { normalizeForSearch } from "../search";
import { visibleTo } from "../visibility";
import {
  type Assignment,
  CONFIDENCE_BANDS,
  type Flag,
  OPPOSING_VERDICTS,
  type Population,
  REVIEW_BANDS,
} from "../vocabulary";
import { VIEW_QUERIES } from "./views";

const { sql, raw } = Prisma;

const HUMAN = sql`e."decidedByType" = 'user' AND e.verdict <> 'return'`;

/** The sets that the numbers are defined on. */
const POPULATION_CONDITIONS: Record<Population, () => Prisma.Sql> = {
  for_people: () => sql`coalesce(e."decidedByType", 'user') = 'user' AND e.kind <> 'record'`,
  human_decisions: () => HUMAN,
  rule_decisions: () => sql`e."decidedByType" = 'rule'`,
  bulk_decisions: () => sql`${HUMAN} AND e.bulk`,
  suggested: () => sql`e.overridden IS NOT NULL`,
  overridden: () => sql`e.overridden`,
  within_target: () => sql`${HUMAN} AND e."closedAt" <= e."dueAt"`,
  past_target: () => sql`coalesce(e."closedAt", ${now()}) > e."dueAt"`,
  agent_decisions: () => sql`e."decidedByType" = 'agent'`,
  bounced: () =>
    sql`e."specialistId" IS NOT NULL AND (e."assigneeType" IS DISTINCT FROM 'agent' OR e."decidedByType" = 'user')`,
  poor_context: () => sql`e.feedback <> '{}' AND 'poor_context' = ANY(e.feedback)`,
  misread_input: () => sql`e.feedback <> '{}' AND 'misread_input' = ANY(e.feedback)`,
  approved: () => sql`${HUMAN} AND e.verdict IN ('approve', 'edit')`,
  rejected: () => sql`${HUMAN} AND e.verdict = 'reject'`,
  refused: () =>
    sql`${HUMAN} AND e.kind = 'approval' AND (e.verdict IN ('edit', 'reject') OR e."overrideWay" = 'assumption')`,
};

export const SAID_COULD_HAVE_ACTED = sql`'could_have_acted' = ANY(e.feedback)`;

/** As a list of ids, which the primary key finds. A test on the joined row would read every row. */
function agreedAs(flag: Flag, actor?: Actor): Prisma.Sql {
  return sql`e.id = ANY(ARRAY(
    SELECT "escalationId" FROM "AgreedEscalation" JOIN "Agreement" ON id = "agreementId"
    WHERE "organizationId" = ${actor?.organization.id}::uuid AND figures ->> 'flag' = ${flag}))`;
}

const WENT_UNOPPOSED = sql`e.overridden IS NOT TRUE AND e."decidedByType" IS DISTINCT FROM 'rule'
  AND (e.verdict IS NULL OR e.verdict <> ALL(${OPPOSING_VERDICTS}::"Verdict"[]))`;

/** The same tests as `flagsOf`, for the database. A property test holds the two equal. */
const FLAG_CONDITIONS: Record<Flag, (actor?: Actor) => Prisma.Sql> = {
  long_pending: () => sql`e.status = 'pending' AND e."dueAt" < ${now()}`,
  repeated: () => sql`g.repeats IS NOT NULL`,
  should_have_acted: (actor) => sql`${WENT_UNOPPOSED} AND e.exemption IS NULL
    AND ((e.feedback <> '{}' AND ${SAID_COULD_HAVE_ACTED}) OR e."wasAllowed" OR ${agreedAs("should_have_acted", actor)})`,
  rubber_stamping: (actor) => sql`${WENT_UNOPPOSED} AND ${agreedAs("rubber_stamping", actor)}`,
};

/** Which band a value falls in, from 0. An unknown value is in the band after the last. */
function bandOf(column: string, bounds: readonly number[]): Prisma.Sql {
  return raw(
    `coalesce(width_bucket(${column}::float8, '{${bounds}}'::float8[]), ${bounds.length + 1})`,
  );
}

export const REVIEW_BAND = bandOf(`e."reviewMs"`, REVIEW_BANDS.bounds);
export const CONFIDENCE_BAND = bandOf("e.confidence", CONFIDENCE_BANDS.bounds);

// Always true. Spelled out so that the planner can take each part from its own index.
const FILED_OR_NOT = sql`(e.filed OR e.status = 'pending' OR (e."closedAt" IS NOT NULL AND e.filed IS NULL))`;

function mentions(words: string): Prisma.Sql {
  const conditions = collapseWhitespace(words)
    .split(" ")
    .map((word) => sql`e.words LIKE ${`%${normalizeForSearch(word).replace(/[\\%_]/g, "\\$&")}%`}`);
  return Prisma.join([...conditions, FILED_OR_NOT], " AND ");
}

function assignedCondition(assignment: Assignment, actor?: Actor): Prisma.Sql {
  const among = (ids: string[]): Prisma.Sql => sql`e."assigneeId" = ANY(${ids}::uuid[])`;
  const own = actor ? [actor.id] : [];
  const teamIds = actor?.type === "user" ? actor.teamIds : [];
  const nobody = sql`e."assigneeId" IS NULL`;
  return {
    me: among(own),
    my_teams: among(teamIds),
    nobody,
    for_me: sql`(${nobody} OR ${among([...own, ...teamIds])})`,
    a_person: sql`e."assigneeType" = 'user'`,
    a_team: sql`e."assigneeType" = 'team'`,
  }[assignment];
}

type Given = Required<Filter>;

const CONDITIONS: { [Name in keyof Given]: (value: Given[Name], actor?: Actor) => Prisma.Sql } = {
  view: (view) => VIEW_QUERIES[view].condition,
  status: (status) => sql`e.status = ${status}::"Status"`,
  agent: (name, actor) =>
    sql`e."agentId" = (SELECT id FROM "Agent" WHERE "organizationId" = ${actor?.organization.id}::uuid AND name = ${name})`,
  kind: (kind) => sql`e.kind = ${kind}::"Kind"`,
  urgency: (urgency) => sql`e.urgency = ${urgency}::"Urgency"`,
  gap: (gap) => (gap === "none" ? sql`e.gap IS NULL` : sql`e.gap = ${gap}::"Gap"`),
  flag: (flag, actor) => sql`NOT e.test AND e.kind <> 'record' AND ${FLAG_CONDITIONS[flag](actor)}`,
  group: (id) => sql`e."groupId" = ${id}::uuid`,
  agreement: (id) =>
    id === "none"
      ? sql`NOT EXISTS (SELECT FROM "AgreedEscalation" WHERE "escalationId" = e.id)`
      : sql`e.id IN (SELECT "escalationId" FROM "AgreedEscalation" WHERE "agreementId" = ${id}::uuid)`,
  tool: (tool) => sql`e.tool = ${toStorableText(tool)}`,
  label: (label) => sql`${toStorableText(label)} = ANY(e.labels)`,
  q: mentions,
  run: (id) => sql`e."runHash" = ${runHash(id)}`,
  // An id starts with the time it was raised, and is what the indexes hold.
  from: (time) => sql`e.id >= ${firstIdAt(time)}::uuid`,
  to: (time) => sql`e.id < ${firstIdAt(time)}::uuid`,
  closedFrom: (time) => sql`e."closedAt" >= ${time}`,
  closedTo: (time) => sql`e."closedAt" < ${time}`,
  pendingAt: (time) =>
    sql`e."createdAt" < ${time} AND (e.status = 'pending' OR e."closedAt" >= ${time})`,
  dueBefore: (time) => sql`e."dueAt" < ${time}`,
  only: (population) => POPULATION_CONDITIONS[population](),
  decidedBy: (id) => sql`e."decidedById" = ${id}::uuid`,
  way: (way) => sql`e."overrideWay" = ${way}`,
  reviewBand: (band) => sql`${REVIEW_BAND} = ${band}`,
  confidenceBand: (band) => sql`${CONFIDENCE_BAND} = ${band}`,
  assigned: assignedCondition,
  assignee: (id) => sql`e."assigneeId" = ${id}::uuid`,
  specialist: (id) => sql`e."specialistId" = ${id}::uuid`,
  test: (test) => sql`e.test = ${test}`,
};

/** The filter alone, for use inside a query that `whereOf` already confines. Only `agent`, `assigned` and `flag` need the actor. */
export function conditionOf(filter: Filter, actor?: Actor): Prisma.Sql {
  const conditions = Object.entries(filter).flatMap(([name, value]) =>
    value === undefined ? [] : [CONDITIONS[name as keyof Filter](value as never, actor)],
  );
  return Prisma.join([sql`TRUE`, ...conditions], " AND ");
}

/** What the actor may see and the filter picks, over the tables in `ESCALATIONS`. */
export function whereOf(actor: Actor, filter: Filter): Prisma.Sql {
  return sql`${visibleTo(actor)} AND ${conditionOf(filter, actor)}`;
}
