import { spawn } from "node:child_process";
import { once } from "node:events";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

const environment = {
  ...process.env,
  PATH: [join(root, "node_modules", ".bin"), process.env.PATH].join(delimiter),
  NEXT_TELEMETRY_DISABLED: "1",
  CHECKPOINT_DISABLE: "1",
  // Given any executable, Prisma does not download its native engine, which nothing here uses.
  PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
};

/**
 * Runs a program in the clone. By default it prints to stderr, as stdout may be capturing a key.
 * @param {string} program
 * @param {string[]} parameters
 * @param {{ signal?: AbortSignal, env?: Record<string, string>, stdout?: NodeJS.WriteStream }} [options]
 */
export async function run(program, parameters, { signal, env, stdout = process.stderr } = {}) {
  const child = spawn(program, parameters, {
    cwd: root,
    env: { ...environment, ...env },
    stdio: ["ignore", stdout, process.stderr],
    signal,
  });
  const [status] = await once(child, "close");
  signal?.throwIfAborted();
  if (status !== 0) throw new Error(`\`${[program, ...parameters].join(" ")}\` failed.`);
}
