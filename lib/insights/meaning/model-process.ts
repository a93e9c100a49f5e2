// Runs as a process of its own, so that neither the models nor the search take time from requests.
import { loadEmbeddingModel, loadEntailmentModel, type ScoreContradiction } from "./load-models";
import {
  type ModelReport,
  type ModelTask,
  type ModelTasks,
  type Phrase,
  RETRY_MS,
} from "./protocol";
import { WordingIndex } from "./wording-index";

const MOST_CONTRADICTION = 0.05;

const [embeddingModel = "", cacheFolder = "", entailmentModel = ""] = process.argv.slice(2);

let scoreContradiction: ScoreContradiction | undefined;

function report(message: ModelReport): void {
  process.send?.(message);
}

function describeError(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The model hears punctuation as meaning, so every wording gets the same. */
function asPlainQuestion(text: string): string {
  return `${text.replace(/[^\p{L}\p{M}\p{N}#' ]/gu, " ")}?`;
}

async function loadEntailmentAndReport(): Promise<void> {
  try {
    if (entailmentModel)
      scoreContradiction = await loadEntailmentModel(entailmentModel, cacheFolder);
    report({ type: "ready" });
  } catch (error) {
    report({ type: "ready", entailmentFailure: describeError(error) });
    setTimeout(loadEntailmentAndReport, RETRY_MS);
  }
}

async function contradictsNone({ text, others }: ModelTasks["check"]["input"]): Promise<boolean> {
  if (!scoreContradiction) return false;
  for (const other of others) {
    const agrees =
      (await scoreContradiction(text, other)) <= MOST_CONTRADICTION &&
      (await scoreContradiction(other, text)) <= MOST_CONTRADICTION;
    if (!agrees) return false;
  }
  return true;
}

async function serve(): Promise<void> {
  const embed = await loadEmbeddingModel(embeddingModel, cacheFolder);
  const index = new WordingIndex();

  async function embedPhrase({ text, options }: Phrase): Promise<Float32Array> {
    const words = await embed(asPlainQuestion(text));
    const meaning = new Float32Array(2 * words.length);
    meaning.set(words);
    if (options) meaning.set(await embed(options), words.length);
    return meaning;
  }

  async function perform({
    type,
    input,
  }: ModelTask): Promise<ModelTasks[keyof ModelTasks]["output"]> {
    if (type === "check") return contradictsNone(input);
    if (type === "index") {
      for (const wording of input) index.set(wording);
      return null;
    }
    const meaning = await embedPhrase(input.phrase);
    const nearest = index.findNearest(input.scope, meaning, input.leastSimilarity);
    return { meaning: new Uint8Array(meaning.buffer), nearest };
  }

  process.on("message", (task: ModelTask) => {
    perform(task).then((output) => report({ type: "done", output }), reportFailure);
  });
  await loadEntailmentAndReport();
}

function reportFailure(error: unknown): void {
  report({ type: "failed", reason: describeError(error) });
}

process.on("disconnect", () => process.exit());
// Ctrl-C reaches the whole process group. The server ends this one when it is done with it.
process.on("SIGINT", () => {});
serve().catch(reportFailure);
