// Runs as a process of its own, so that neither the model nor the search takes time from requests.
import { basename, dirname, isAbsolute } from "node:path";
import { blend, IndexOfGroups } from "./index-of-groups";
import type { Newcomer, Phrase, Place, Report, Task } from "./protocol";

// More than the model reads. Cut here, a megabyte is never tokenised.
const LONGEST_TEXT = 1500;

const [model = "", cacheFolder = ""] = process.argv.slice(2);

function report(message: Report): void {
  process.send?.(message);
}

/** The model hears punctuation as meaning, so every wording gets the same. */
function asPlainQuestion(text: string): string {
  return `${text.replace(/[^\p{L}\p{M}\p{N}#' ]/gu, " ")}?`;
}

async function loadModel(): Promise<(text: string) => Promise<Float32Array>> {
  const { env, pipeline } = await import("@huggingface/transformers");
  const isFolder = isAbsolute(model);
  Object.assign(env, {
    cacheDir: cacheFolder,
    allowLocalModels: isFolder,
    allowRemoteModels: !isFolder,
  });
  if (isFolder) env.localModelPath = dirname(model);
  const extract = await pipeline("feature-extraction", isFolder ? basename(model) : model, {
    dtype: "q8",
    session_options: { intraOpNumThreads: 1, interOpNumThreads: 1 },
  });
  // One text at a time: in a batch, a quantised model's result depends on its neighbours.
  return async (text) => {
    const { data } = await extract(text.slice(0, LONGEST_TEXT), {
      pooling: "mean",
      normalize: true,
    });
    return data as Float32Array;
  };
}

async function serve(): Promise<void> {
  const embed = await loadModel();
  let index = new IndexOfGroups();

  async function meaningOf({ text, options }: Phrase): Promise<Float32Array> {
    const words = await embed(asPlainQuestion(text));
    const meaning = new Float32Array(2 * words.length);
    meaning.set(words);
    if (options) meaning.set(await embed(options), words.length);
    return meaning;
  }

  async function place({ id, shelf, phrases, joinAt }: Newcomer): Promise<Place> {
    const entries = [];
    for (const phrase of phrases) entries.push({ meaning: await meaningOf(phrase), weight: 1 });
    return index.place(id, shelf, entries.reduce(blend), joinAt);
  }

  process.on("message", async ({ reset, known, newcomers }: Task) => {
    if (reset) index = new IndexOfGroups();
    for (const group of known) index.set(group);
    const placed: Place[] = [];
    for (const newcomer of newcomers) placed.push(await place(newcomer));
    report({ type: "placed", placed });
  });
  report({ type: "ready" });
}

process.on("disconnect", () => process.exit());
// Ctrl-C reaches the whole process group. The server ends this one when it is done with it.
process.on("SIGINT", () => {});
serve().catch((error: unknown) => {
  report({ type: "failed", reason: error instanceof Error ? error.message : String(error) });
});
