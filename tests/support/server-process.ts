import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { removeFolder, temporaryFolder } from "@/lib/server/embedded/throwaway";
import { freePort } from "@/lib/server/free-port";
import { packageRoot } from "@/lib/server/paths";

export type Variables = Record<string, string>;

export interface CommandResult {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface ServerProcess {
  url: string;
  pid: number;
  /** Null once the installation has a member. */
  setupLink: string | null;
  dataFolder: string;
  /** Pass these to `startServer` to start the same installation again. */
  variables: Variables;
  /** Everything printed so far, on both streams. */
  output(): string;
  command(parameters: string[], stdin?: string): Promise<CommandResult>;
  /** Sets up the organization "acme", with an agent and an admin, and returns a key for each. */
  createKeys(): Promise<{ agentKey: string; memberKey: string }>;
  /** Signals the server and waits for it to end, keeping its data. */
  signal(signal: NodeJS.Signals): Promise<CommandResult>;
  /** Stops the server, and deletes the data folder unless the caller supplied it. */
  stop(): Promise<void>;
}

/** A developer's own settings must never point a test at a real installation. */
export function inheritedVariables(): NodeJS.ProcessEnv {
  const inherited = { ...process.env };
  for (const name of Object.keys(inherited)) {
    if (/^(PORT$|DATABASE_(DIRECT_)?URL$|HOLDPOINT_(?!POSTGRES))/.test(name))
      delete inherited[name];
  }
  return inherited;
}

export function launch(parameters: string[], variables: Variables, stdin = "") {
  const program = join(packageRoot, "bin", "holdpoint.mjs");
  const env = { ...inheritedVariables(), ...variables };
  const child = spawn(process.execPath, [program, ...parameters], { env });
  const printed = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      printed[stream] += text;
    });
  }
  child.stdin.end(stdin);
  const ended = once(child, "close").then(([status]): CommandResult => ({ status, ...printed }));
  return { child, printed, ended };
}

/** Runs `holdpoint` to its end. */
export function runCommand(
  parameters: string[],
  variables: Variables,
  stdin?: string,
): Promise<CommandResult> {
  return launch(parameters, variables, stdin).ended;
}

async function createKeys(variables: Variables) {
  async function succeed(line: string): Promise<string> {
    const { status, stdout, stderr } = await runCommand(line.split(" "), variables);
    if (status !== 0) throw new Error(`holdpoint ${line} failed: ${stderr}`);
    return stdout.trim();
  }
  await succeed("member add --org acme --email ada@example.com --role admin");
  const [agentKey, memberKey] = await Promise.all([
    succeed("key create --org acme --agent billing-bot"),
    succeed("key create --org acme --member ada@example.com"),
  ]);
  return { agentKey, memberKey };
}

/** Starts `holdpoint start`, by default on a free port and a temporary data folder. */
export async function startServer(given: Variables = {}): Promise<ServerProcess> {
  const dataFolder = given.HOLDPOINT_DATA ?? (await temporaryFolder());
  const usual = {
    PORT: String(await freePort()),
    HOLDPOINT_DATA: dataFolder,
    HOLDPOINT_MODEL: "off",
  };
  const variables = { ...usual, ...given };
  const { child, printed, ended } = launch(["start"], variables);
  const output = () => printed.stdout + printed.stderr;

  function signal(name: NodeJS.Signals): Promise<CommandResult> {
    child.kill(name);
    return ended;
  }

  async function stop(): Promise<void> {
    await signal("SIGTERM");
    if (!given.HOLDPOINT_DATA) await removeFolder(dataFolder);
  }

  while (!printed.stdout.includes("Holdpoint is ready")) {
    const next = await Promise.race([once(child.stdout, "data"), ended]);
    if ("status" in next) {
      await stop();
      throw new Error(`The server ended before it was ready:\n${output()}`);
    }
  }

  return {
    url: `http://127.0.0.1:${variables.PORT}`,
    pid: child.pid ?? 0,
    setupLink: /one-time link:\s+(\S+)/.exec(printed.stdout)?.[1] ?? null,
    dataFolder,
    variables,
    output,
    command: (parameters, stdin) => runCommand(parameters, variables, stdin),
    createKeys: () => createKeys(variables),
    signal,
    stop,
  };
}
