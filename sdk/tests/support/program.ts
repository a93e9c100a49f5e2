import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished } from "vitest";
import { python, pythonVariables } from "@/scripts/python.mjs";
import { root } from "@/scripts/run.mjs";

type Variables = Record<string, string | undefined>;

export type Program = ReturnType<typeof start>;

/** Starts a program, which is killed if it outlives the test. */
export function start(command: string[], variables: Variables = {}, cwd = root) {
  const [program = "", ...parameters] = command;
  const child = spawn(program, parameters, { cwd, env: { ...process.env, ...variables } });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      output += text;
    });
  }
  const ended = once(child, "close");

  async function kill(): Promise<void> {
    child.kill("SIGKILL");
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
