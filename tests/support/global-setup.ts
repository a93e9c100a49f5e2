import type { TestProject } from "vitest/node";
import { openThrowawayDatabase } from "@/lib/server/embedded/throwaway";
import { migrate } from "@/lib/server/migrate";

declare module "vitest" {
  interface ProvidedContext {
    postgresUrl: string;
  }
}

export default async function setUp(project: TestProject): Promise<() => Promise<void>> {
  const postgres = await openThrowawayDatabase();
  // Every new database is a copy of template1, so each starts out migrated.
  const template = new URL(postgres.url);
  template.pathname = "template1";
  try {
    await migrate(template.href);
  } catch (error) {
    await postgres.close();
    throw error;
  }
  project.provide("postgresUrl", postgres.url);
  return postgres.close;
}
