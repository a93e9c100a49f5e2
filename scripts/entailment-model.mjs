import { rmSync } from "node:fs";
import { join } from "node:path";
import { step } from "./build.mjs";
import { freshness } from "./freshness.mjs";
import { installPython, python } from "./python.mjs";
import { root, run } from "./run.mjs";

const NAME = "cross-encoder/nli-MiniLM2-L6-H768";
const FOLDER = "node_modules/.cache/entailment-model";
const CONVERTER = "scripts/convert-entailment-model.py";
const PACKAGES = ["huggingface-hub==2.9.0", "numpy==2.4.6", "onnx==1.24.0", "safetensors==0.8.0"];

/** Puts the default entailment model in a folder, for tests, even where the hub has no ONNX file of it. */
export async function convertEntailmentModel() {
  await installPython();
  await step("Converting the entailment model", freshness([CONVERTER], FOLDER), async () => {
    rmSync(join(root, FOLDER), { recursive: true, force: true });
    const packages = PACKAGES.flatMap((name) => ["--with", name]);
    const isolated = ["--quiet", "--isolated", "--no-project", "--python", python, ...packages];
    await run(python, ["-m", "uv", "run", ...isolated, CONVERTER, NAME, FOLDER]);
  });
}
