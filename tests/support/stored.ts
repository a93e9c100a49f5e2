import { finishBackgroundWork } from "@/lib/platform/background";
import { config } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { query } from "./database";

// What is in the database, once the writes that no reply waits for are done.

export async function historyOf(escalationId: string): Promise<string[]> {
  await finishBackgroundWork();
  const entries = await db().historyEntry.findMany({
    where: { escalationId },
    orderBy: { id: "asc" },
  });
  return entries.map(({ event, actorName }) => `${event} by ${actorName}`);
}

/** Every row of every table as text, but for the tables named. */
export async function everythingStored(except: string[] = []): Promise<string> {
  await finishBackgroundWork();
  const { databaseUrl } = config();
  const tables = await query<{ name: string }>(
    databaseUrl,
    "SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public'",
  );
  const selects = tables
    .filter(({ name }) => !except.includes(name))
    .map(({ name }) => `SELECT to_json(t)::text AS text FROM "${name}" t`);
  const rows = await query(databaseUrl, `${selects.join(" UNION ALL ")} ORDER BY text`);
  return rows.map(({ text }) => text).join("\n");
}
