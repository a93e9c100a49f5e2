import type { MemberActor } from "../../access/actor";
import { ESCALATIONS } from "../../escalations/store/row";
import { Prisma } from "../../generated/prisma/client";
import { inBackground } from "../../platform/background";
import { now } from "../../platform/clock";
import { db } from "../../platform/db";
import { listen } from "../../platform/events/hub";
import { inTurn } from "../../platform/in-turn";
import { singleton } from "../../platform/singleton";
import { isAdmitted } from "../../settings/directory";
import { FACT, type Fact } from "./facts";
import { Rows } from "./rows";
import { Table } from "./table";

const { sql, raw } = Prisma;

const DAY_MS = 86_400_000;
/** The usual 30 days, the 30 before them, and a margin for time zones. */
const USUAL_MS = 62 * DAY_MS;
const PAGE = 500;
const READ_TIMEOUT_MS = 10 * 60_000;

/**
 * One organization's facts, in this process. Counting them takes a hundredth of the database's
 * time. It holds what is pending, and what closed since `since`.
 */
interface Ledger {
  table: Table;
  /** In milliseconds. Unset until what is pending has been read. */
  since?: number;
  /** Every transaction before this one had ended when it was last brought up to date. */
  upTo: bigint;
  startedAt: number;
}

const ledgers = singleton("ledgers", () => {
  const all = new Map<string, Ledger>();
  // The database that comes back may be a standby that never saw the last changes.
  listen("reconnected", () => all.clear());
  return all;
});

/** Returns the oldest transaction that may not have been seen. */
function read(table: Table, organizationId: string, conditions: Prisma.Sql[]): Promise<bigint> {
  const queries = conditions.map(
    (condition) => sql`SELECT ${FACT} AS fact FROM ${raw(ESCALATIONS)}
      WHERE e."organizationId" = ${organizationId}::uuid AND NOT e.test AND ${condition}`,
  );
  return db().$transaction(
    async (transaction) => {
      const [{ upTo }] = await transaction.$queryRaw<[{ upTo: bigint }]>`
        SELECT pg_snapshot_xmin(pg_current_snapshot())::text::int8 AS "upTo",
          set_config('cursor_tuple_fraction', '1', true)`;
      await transaction.$executeRaw`DECLARE facts CURSOR FOR ${Prisma.join(queries, " UNION ALL ")}`;
      for (;;) {
        const page = await transaction.$queryRaw<
          { fact: string }[]
        >`FETCH ${raw(String(PAGE))} FROM facts`;
        for (const { fact } of page) table.put(JSON.parse(fact) as Fact);
        if (page.length < PAGE) return upTo;
      }
    },
    { timeout: READ_TIMEOUT_MS },
  );
}

/** A trigger stamps each update with its transaction. A new row is found by having no group yet. */
function changedSince(upTo: bigint): Prisma.Sql[] {
  // A restored row can carry a larger number, from another database's count.
  const latest = sql`pg_snapshot_xmax(pg_current_snapshot())::text::int8`;
  return [sql`e.changed >= ${upTo} AND e.changed < ${latest}`, sql`e."groupId" IS NULL`];
}

async function catchUp(organizationId: string, ledger: Ledger): Promise<void> {
  const at = now().getTime();
  const atFirst = [sql`e.status = 'pending'`, sql`e."closedAt" >= ${new Date(at)}`];
  ledger.upTo = await read(
    ledger.table,
    organizationId,
    ledger.since === undefined ? atFirst : changedSince(ledger.upTo),
  );
  ledger.since ??= at;
}

/** Goes back a month or more. */
async function reachBack(organizationId: string, ledger: Ledger, wanted: number): Promise<void> {
  const to = ledger.since ?? wanted;
  if (to <= wanted) return;
  const { _min } = await db().escalation.aggregate({
    where: { organizationId, closedAt: { not: null } },
    _min: { closedAt: true },
  });
  const isLast = to - 31 * DAY_MS <= (_min.closedAt?.getTime() ?? to);
  const from = isLast ? 0 : to - 31 * DAY_MS;
  await read(ledger.table, organizationId, [
    sql`e."closedAt" >= ${new Date(from)} AND e."closedAt" < ${new Date(to)}`,
  ]);
  ledger.since = from;
}

/** Exact as of this call. Reads take turns, so that an older one never overwrites a newer. */
async function currentTable(organizationId: string, since: number): Promise<Table> {
  const fresh = (): Ledger => ({ table: new Table(), upTo: 0n, startedAt: now().getTime() });
  const ledger = ledgers().get(organizationId) ?? fresh();
  ledgers().set(organizationId, ledger);
  const inItsTurn = (work: () => Promise<void>): Promise<void> =>
    inTurn(`ledger ${organizationId}`, work);
  await inItsTurn(() => catchUp(organizationId, ledger));
  if ((ledger.since ?? since) <= since) return ledger.table;
  while ((ledger.since ?? since) > since)
    await inItsTurn(() => reachBack(organizationId, ledger, since));
  await inItsTurn(() => catchUp(organizationId, ledger));
  return ledger.table;
}

/** What the member may see of all that was pending at some time since then. Tests never count. */
export async function rowsSince(member: MemberActor, since: Date): Promise<Rows> {
  const table = await currentTable(member.organization.id, since.getTime());
  const places = new Uint32Array(table.ids.size);
  for (let place = 0; place < places.length; place += 1) places[place] = place;
  return new Rows(table, places)
    .within("closedAt", since.getTime())
    .having("restrictedTo", (team) => isAdmitted(member, team || null));
}

function readUsualRange(organizationId: string): Promise<Table> {
  return currentTable(organizationId, now().getTime() - USUAL_MS);
}

/** For when someone opens the console, so that a process that serves only agents holds no ledger. */
export function prepareLedger(organizationId: string): void {
  if (!ledgers().has(organizationId))
    inBackground("prepare figures", readUsualRange(organizationId));
}

/** A ledger starts afresh each day, which lets go of longer ranges. */
export async function keepLedgersReady(): Promise<undefined> {
  for (const [id, { startedAt }] of [...ledgers()]) {
    if (now().getTime() - startedAt > DAY_MS) ledgers().delete(id);
    await readUsualRange(id);
  }
}
