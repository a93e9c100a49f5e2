import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { python, pythonVariables } from "@/scripts/python.mjs";
import { root } from "@/scripts/run.mjs";

type Variables = Record<string, string | undefined>;

export type Program = ReturnType<typeof start>;

/** Starts a program, which is killed if it outlives the test. */
export function start(command: string[], variables: Variables = {}, cwd = root) {
  const [program = "", ...parameters] = command;
  // Nothing else is inherited: a developer's own keys must never reach a test's agent.
  const env = { PATH: process.env.PATH, ...variables };
  const child = spawn(program, parameters, { cwd, env, detached: true });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      output += text;
    });
  }
  const ended = once(child, "close");

  async function kill(): Promise<void> {
    try {
      // With whatever it started.
      process.kill(-Number(child.pid), "SIGKILL");
    } catch {
      // It had ended.
    }
    await ended;
  }
  onTestFinished(kill);

  return {
    kill,
    stdin: child.stdin,
    /** Everything printed so far, on both streams. */
    output: () => output,
    printed: (text: string) => expect.poll(() => output, { timeout: 90_000 }).toContain(text),
    /** Its output, once it has ended well. */
    async finished(): Promise<string> {
      const [status] = await ended;
      expect(status, output).toBe(0);
      return output;
    },
  };
}

/** Python, with the pinned packages and the SDK's source. */
export function startPython(parameters: string[], variables: Variables = {}, cwd = root): Program {
  return start([python, "-u", ...parameters], { ...pythonVariables, ...variables }, cwd);
}

/** For frameworks that need a later Node than Holdpoint does. */
export function onNode22([, ...parameters]: string[]): string[] {
  return [join(root, "sdk/node_modules/node/bin/node"), ...parameters];
}

export function typescriptCommand(file: string, ...parameters: string[]): string[] {
  const loader = join(root, "node_modules/tsx/dist/loader.mjs");
  return [process.execPath, "--import", loader, join(root, file), ...parameters];
}
