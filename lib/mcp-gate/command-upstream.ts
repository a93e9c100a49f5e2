import { spawn } from "node:child_process";
import { once } from "node:events";

import { stringifyJson } from "../../sdk/typescript/src/json";
import { onLines, type RpcMessage, readMessage, type Upstream } from "./messages";

const GRACE_MS = 1000;

/** A server on stdio. `ended` gives its exit status. */
export async function startCommand(
  [program = "", ...parameters]: string[],
  receive: (message: RpcMessage) => void,
): Promise<Upstream & { ended: Promise<number> }> {
  // With the agent's key, the server could redeem approvals and read every escalation.
  const { HOLDPOINT_KEY, ...env } = process.env;
  const child = spawn(program, parameters, { env, stdio: ["pipe", "pipe", "inherit"] });
  await once(child, "spawn");
  const ended = once(child, "close").then(([status]): number => status ?? 1);
  // A broken pipe means that it has ended, which `ended` reports.
  child.stdin.on("error", () => {});
  onLines(child.stdout, (line) => {
    const message = readMessage(line);
    if (message) receive(message);
    else console.error(line);
  });
  return {
    ended,
    send: (message) => void child.stdin.write(`${stringifyJson(message)}\n`),
    async close() {
      child.stdin.end();
      setTimeout(() => child.kill(), GRACE_MS).unref();
      setTimeout(() => child.kill("SIGKILL"), 2 * GRACE_MS).unref();
      if (child.exitCode === null && child.signalCode === null) await once(child, "exit");
    },
  };
}
