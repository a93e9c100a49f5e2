// Plain JavaScript with no dependencies, because it runs before anything is installed.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { withBuildLock } from "./build-lock.mjs";
import { freshness, isInstalled } from "./freshness.mjs";
import { root, run } from "./run.mjs";

const SHARED_INPUTS = ["lib", "package-lock.json", "tsconfig.json", "scripts/build.mjs"];

/**
 * @param {string} progress
 * @param {{ isFresh(): boolean, markFresh?(): void }} output
 * @param {() => Promise<unknown>} make
 * @param {AbortSignal} [signal]
 */
export async function step(progress, output, make, signal) {
  if (output.isFresh()) return;
  console.error(`${progress}…`);
  await withBuildLock(async () => {
    if (output.isFresh()) return;
    await make();
    output.markFresh?.();
  }, signal);
}

/** @param {string} folder */
export function install(folder) {
  // Unlike `npm ci`, this does not empty node_modules under a running server.
  const flags = ["--no-save", "--include=dev", "--no-audit", "--no-fund", "--loglevel=error"];
  return step("Installing dependencies", { isFresh: () => isInstalled(folder) }, () =>
    // The model runs on the processor, so its runtime need not fetch drivers for a graphics card.
    run("npm", ["install", "--prefix", folder, ...flags], {
      env: { ONNXRUNTIME_NODE_INSTALL: "skip" },
    }),
  );
}

export async function generate() {
  await install(".");
  const client = freshness(["prisma/schema.prisma", "package-lock.json"], "lib/generated/prisma");
  await step("Generating the database client", client, () => run("prisma", ["generate"]));
}

export async function buildCommands() {
  await generate();
  const bundle = freshness(
    [...SHARED_INPUTS, "demo", "package.json", "sdk/typescript/src"],
    "dist/server",
  );
  await step("Building the server", bundle, async () => {
    const esbuild = await import("esbuild");
    await esbuild
      .build({
        absWorkingDir: root,
        entryPoints: ["lib/server/main.ts", "lib/insights/meaning/model-process.ts"],
        entryNames: "[name]",
        outdir: "dist/server",
        bundle: true,
        packages: "external",
        platform: "node",
        format: "esm",
        target: "node20",
      })
      .finally(esbuild.stop);
  });
}

/** @param {AbortSignal} [signal] */
export function buildConsole(signal) {
  const inputs = [
    ...SHARED_INPUTS,
    "app",
    "components",
    "sdk/examples/claude-code-settings.json",
    "proxy.ts",
    "next.config.mjs",
    "postcss.config.mjs",
  ];
  return step(
    "Building the console, which takes about a minute",
    freshness(inputs, ".next"),
    () => run("next", ["build"], { signal, env: { NODE_ENV: "production" } }),
    signal,
  );
}

/** The TypeScript SDK, and the frameworks that its examples and tests use. */
export async function buildSdk() {
  await install(".");
  await install("sdk");
  const inputs = ["sdk/typescript/src", "sdk/typescript/tsconfig.json"];
  await step("Building the SDK", freshness(inputs, "sdk/typescript/dist"), async () => {
    await run("tsc", ["--project", "sdk/typescript"]);
    chmodSync(join(root, "sdk/typescript/dist/adapters/claude-hook.js"), 0o755);
  });
}

export async function build() {
  await buildCommands();
  await buildConsole();
}
