import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type EmbeddedDatabase, openEmbeddedDatabase } from "./database";

export function temporaryFolder(): Promise<string> {
  return mkdtemp(join(tmpdir(), "holdpoint-"));
}

export function removeFolder(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true });
}

/** An empty PostgreSQL that leaves nothing behind once closed. */
export async function openThrowawayDatabase(): Promise<EmbeddedDatabase> {
  const folder = await temporaryFolder();
  const { url, close } = await openEmbeddedDatabase(folder);
  return { url, close: () => close().finally(() => removeFolder(folder)) };
}
