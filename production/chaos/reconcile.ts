import { query } from "@/tests/support/database";
import type { Life } from "./traffic";

const STORED = `
  SELECT e.id, request::json->>'key' AS key, reply::json->>'note' AS note,
    count(*) FILTER (WHERE event = 'decided')::int AS decisions,
    count(*) FILTER (WHERE event = 'redeemed')::int AS redemptions
  FROM "Escalation" e LEFT JOIN "HistoryEntry" ON "escalationId" = e.id GROUP BY e.id`;

/** Compares what clients were told with what is stored. Every count should be nought. */
export async function reconcile(databaseUrl: string, lives: Life[], webhooks: Set<string>) {
  const rows = await query(databaseUrl, STORED);
  const stored = new Map(rows.map((row) => [row.id, row]));
  const count = (isFaulty: (life: Life, row) => boolean) =>
    lives.filter((life) => isFaulty(life, stored.get(life.id) ?? {})).length;
  return {
    lost: count((life, row) => row.key !== life.key),
    "raised twice": rows.length - new Set(rows.map(({ key }) => key)).size,
    "decision lost": count(
      ({ deciders }, { note }) => !note || deciders.some((one) => one !== note),
    ),
    "decided twice": count(({ deciders }, { decisions }) => deciders.length > 1 || decisions > 1),
    "redeemed twice": count(
      ({ holders }, { redemptions }) => holders.length > 1 || redemptions > 1,
    ),
    "never redeemed": count(({ holders }, { redemptions }) => !holders.length || !redemptions),
    "waiters not woken with the decision": count(({ heard }, { note }) => !heard || heard !== note),
    "webhooks missing":
      count(({ id }) => !webhooks.has(`escalation.raised ${id}`)) +
      count(({ id }) => !webhooks.has(`escalation.decided ${id}`)),
    "unexpected replies": lives.flatMap(({ unexpected }) => unexpected).length,
  };
}
