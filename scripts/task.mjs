// What the npm scripts run. Each task first sets up whatever it needs.
import { relative } from "node:path";
import { installBrowser } from "./browser.mjs";
import { build, buildSdk, generate, install } from "./build.mjs";
import { installProductionPrograms } from "./debian.mjs";
import { convertEntailmentModel } from "./entailment-model.mjs";
import { installPython, lockPython, runPython } from "./python.mjs";
import { root, run } from "./run.mjs";

/** @type {Record<string, () => Promise<void>>} */
const tasks = {
  generate,
  build,
  // npm also runs this for an install or an npx inside a clone, which builds itself when it starts.
  async prepare() {
    const { INIT_CWD = root, npm_command = "" } = process.env;
    const isInClone = !relative(root, INIT_CWD).startsWith("..");
    if (!isInClone || ["pack", "publish"].includes(npm_command)) await build();
  },
  async lint() {
    await install(".");
    await run("biome", ["check", "--error-on-warnings"]);
    await runPython("ruff", ["check", "sdk/python"]);
    await runPython("ruff", ["format", "--check", "sdk/python"]);
  },
  async typecheck() {
    await generate();
    await install("bench");
    await run("next", ["typegen"]);
    await run("tsc", []);
    await run("tsc", ["--project", "bench"]);
    await buildSdk();
    await run("tsc", ["--project", "sdk"]);
    await installPython();
    await run("tsx", ["sdk/generate-types.ts", "--check"]);
    await runPython("mypy", [
      "--config-file",
      "sdk/python/pyproject.toml",
      "sdk/python/src",
      "sdk/python/examples",
    ]);
  },
  async test() {
    await build();
    await installBrowser();
    await run("tsx", ["scripts/schema.ts", "drift"]);
    await run("vitest", ["run"], { stdout: process.stdout });
    await run("playwright", ["test", "--project", "console"], { stdout: process.stdout });
  },
  async "test-agents"() {
    await build();
    await buildSdk();
    await installPython();
    await convertEntailmentModel();
    const files = process.argv.slice(3);
    await run("vitest", ["run", "--config", "sdk/vitest.config.ts", ...files], {
      stdout: process.stdout,
    });
  },
  async "test-production"() {
    await build();
    await installBrowser();
    await installProductionPrograms();
    const files = process.argv.slice(3);
    await run("vitest", ["run", "--config", "production/vitest.config.ts", ...files], {
      stdout: process.stdout,
    });
    if (files.length > 0) return;
    await run("playwright", ["test", "--project", "extended"], { stdout: process.stdout });
  },
  async "sdk-types"() {
    await generate();
    await install("sdk");
    await installPython();
    await run("tsx", ["sdk/generate-types.ts"]);
  },
  "entailment-model": convertEntailmentModel,
  "lock-python": lockPython,
  async "prepare-bench"() {
    await build();
    await install("bench");
    await installPython();
  },
};

const task = tasks[process.argv[2] ?? ""];
if (!task) throw new Error(`Name a task: ${Object.keys(tasks).join(", ")}.`);
await task().catch((error) => {
  console.error(error.message);
  process.exitCode = 1;
});
