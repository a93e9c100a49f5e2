import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { program } from "commander";
import { openThrowawayDatabase } from "@/lib/server/embedded/throwaway";
import { migrate, migrationsFolder } from "@/lib/server/migrate";
import { packageRoot } from "@/lib/server/paths";
import { diffToSchema } from "./schema-engine";

async function missingSql(): Promise<string | null> {
  const schema = await readFile(join(packageRoot, "prisma", "schema.prisma"), "utf8");
  const database = await openThrowawayDatabase();
  try {
    await migrate(database.url);
    return await diffToSchema(database.url, schema);
  } finally {
    await database.close();
  }
}

async function writeMigration(name: string, sql: string | null): Promise<void> {
  if (sql === null) program.error("The migrations already match the schema.");
  const folder = join(migrationsFolder, name);
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, "migration.sql"), String(sql));
  console.log(`Wrote ${join(folder, "migration.sql")}`);
}

program
  .command("drift")
  .description("fail if the migrations and the schema disagree")
  .action(async () => {
    const sql = await missingSql();
    if (sql)
      program.error(`The migrations lack this; run \`npm run db:migration NAME\`.\n\n${sql}`);
    console.log("The migrations match the schema.");
  });

program
  .command("migration <name>")
  .description("write the migration that the schema's changes need")
  .action(async (name: string) => {
    if (!/^\w+$/.test(name)) program.error("Name it in letters, digits and underscores.");
    const timestamp = new Date().toISOString().replace(/\D/g, "").slice(0, 14);
    await writeMigration(`${timestamp}_${name}`, await missingSql());
  });

await program.parseAsync();
