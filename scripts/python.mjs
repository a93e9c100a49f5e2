import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { step } from "./build.mjs";
import { freshness } from "./freshness.mjs";
import { root, run } from "./run.mjs";

const FOLDER = "node_modules/.cache/python";
const WANTED = "sdk/python/requirements.in";
const PINNED = "sdk/python/requirements.txt";

export const python = join(root, FOLDER, "bin", "python");

/** With these, Python finds the SDK's source and leaves no caches beside it. */
export const pythonVariables = {
  PYTHONPATH: join(root, "sdk/python/src"),
  PYTHONPYCACHEPREFIX: join(root, FOLDER, "bytecode"),
  MYPY_CACHE_DIR: join(root, FOLDER, "mypy"),
  RUFF_NO_CACHE: "true",
};

/** Makes the virtual environment, again whenever the pinned versions change. */
export function installPython() {
  return step("Installing Python packages", freshness([PINNED], FOLDER), async () => {
    rmSync(join(root, FOLDER), { recursive: true, force: true });
    await run(process.env.PYTHON ?? "python3", ["-m", "venv", FOLDER]).catch(() => {
      throw new Error("This needs Python 3.11 or later with venv, as python3 or in PYTHON.");
    });
    // uv installs the rest in a tenth of pip's time.
    const uv = /^uv==\S+/m.exec(readFileSync(join(root, PINNED), "utf8"))?.[0] ?? "uv";
    await run(python, ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", uv]);
    await run(python, ["-m", "uv", "pip", "install", "--quiet", "--requirement", PINNED]);
  });
}

/**
 * @param {string} module
 * @param {string[]} parameters
 */
export async function runPython(module, parameters) {
  await installPython();
  await run(python, ["-m", module, ...parameters], { env: pythonVariables });
}

export function lockPython() {
  const flags = ["--quiet", "--universal", "--python-version=3.11", "--no-annotate", "--no-header"];
  return runPython("uv", ["pip", "compile", WANTED, "--output-file", PINNED, ...flags]);
}
