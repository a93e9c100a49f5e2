import { Command } from "commander";
import { runDemo } from "../../demo/run";
import { version } from "../../package.json";
import { isProblem } from "../platform/errors";
import { addAccessCommands } from "./access-commands";
import { addBackupCommands } from "./backup/commands";
import { CommandError } from "./command-error";
import { startDemo } from "./demo";
import { addMcpGateCommand } from "./mcp-gate-command";
import { readSettings } from "./settings";
import { type BuildConsole, startServer } from "./start";

/** A refusal, or the system's word on a file or socket. Anything else is a fault, with a stack. */
function explainsItself(error: unknown): error is Error {
  return (
    error instanceof CommandError ||
    isProblem(error) ||
    (error instanceof Error && "syscall" in error)
  );
}

export async function main(buildConsole?: BuildConsole): Promise<never> {
  const program = new Command("holdpoint")
    .description("The console where AI agents hand decisions to people")
    .version(version)
    .enablePositionalOptions();

  program
    .command("start")
    .description("start the database if embedded, migrate it, and serve")
    .option("--dev", "in a clone: reload as the sources change")
    .action(({ dev }) => startServer(readSettings(process.env), { dev, buildConsole }));
  program
    .command("demo")
    .description("serve a throwaway installation with sample data")
    .action(() => startDemo(runDemo, buildConsole));
  addAccessCommands(program);
  addBackupCommands(program);
  addMcpGateCommand(program);

  try {
    await program.parseAsync();
  } catch (error) {
    console.error(explainsItself(error) ? error.message : error);
    process.exitCode = 1;
  }
  // Next leaves timers and watchers behind that would keep the process alive.
  process.exit();
}
