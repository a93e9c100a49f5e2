import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Command } from "commander";
import { CommandError } from "../command-error";
import { withDatabase } from "../installation";
import { readSettings } from "../settings";
import { backUp } from "./backup";
import { restoreBackup } from "./restore";

async function backUpTo(file: string): Promise<void> {
  const settings = readSettings(process.env);
  if (!settings.databaseUrl && !existsSync(join(settings.dataFolder, "postgres"))) {
    throw new CommandError(`There is no installation in ${settings.dataFolder} to back up.`);
  }
  const isSecretGenerated = !settings.secret;
  await withDatabase(settings, (database) =>
    backUp({ ...database, isSecretGenerated }, file, console.error),
  );
  const advice = isSecretGenerated
    ? "It holds the installation's secret, so keep it private."
    : "Restoring it will need today's HOLDPOINT_SECRET.";
  console.log(`Backed up to ${file}. ${advice}`);
}

async function restoreFrom(file: string, { move }: { move?: boolean }): Promise<void> {
  await withDatabase(readSettings(process.env), (database) =>
    restoreBackup({ ...database, isMove: move }, file, console.error),
  );
  console.log(`Restored ${file}.`);
}

export function addBackupCommands(program: Command): void {
  program
    .command("backup <file>")
    .description("write everything to one file, consistently, while the server runs")
    .action(backUpTo);
  program
    .command("restore <file>")
    .description("fill an empty installation from a backup")
    .option("--move", "the original stopped before this backup, so hold no approvals")
    .action(restoreFrom);
}
