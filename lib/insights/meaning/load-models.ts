import { basename, dirname, isAbsolute } from "node:path";

// More than the model reads. Cut here, a megabyte is never tokenised.
const LONGEST_TEXT = 1500;

const session_options = { intraOpNumThreads: 1, interOpNumThreads: 1 };

type Library = typeof import("@huggingface/transformers");

export type Embed = (text: string) => Promise<Float32Array>;
/** Gives the probability that the second text contradicts the first. */
export type ScoreContradiction = (premise: string, hypothesis: string) => Promise<number>;

/** Loads a model by name or from a folder: its quantised weights if it has any, or else its full ones. */
async function loadWeights<Loaded>(
  model: string,
  cacheFolder: string,
  load: (library: Library, id: string, dtype: "q8" | "fp32") => Promise<Loaded>,
): Promise<Loaded> {
  const library = await import("@huggingface/transformers");
  const isFolder = isAbsolute(model);
  Object.assign(library.env, {
    cacheDir: cacheFolder,
    allowLocalModels: isFolder,
    allowRemoteModels: !isFolder,
  });
  if (isFolder) library.env.localModelPath = dirname(model);
  const id = isFolder ? basename(model) : model;
  return load(library, id, "q8").catch(() => load(library, id, "fp32"));
}

// Both read one input at a time: in a batch, a quantised model's result depends on its neighbours.

export function loadEmbeddingModel(model: string, cacheFolder: string): Promise<Embed> {
  return loadWeights(model, cacheFolder, async ({ pipeline }, id, dtype) => {
    const extract = await pipeline("feature-extraction", id, { dtype, session_options });
    return async (text) => {
      const options = { pooling: "mean", normalize: true } as const;
      return (await extract(text.slice(0, LONGEST_TEXT), options)).data as Float32Array;
    };
  });
}

export async function loadEntailmentModel(
  model: string,
  cacheFolder: string,
): Promise<ScoreContradiction> {
  const { classify, tokenize, softmax } = await loadWeights(
    model,
    cacheFolder,
    async (
      { AutoModelForSequenceClassification: Classifier, AutoTokenizer, softmax },
      id,
      dtype,
    ) => ({
      classify: await Classifier.from_pretrained(id, { dtype, session_options }),
      tokenize: await AutoTokenizer.from_pretrained(id),
      softmax,
    }),
  );
  const { id2label = {} } = classify.config as { id2label?: Record<string, string> };
  const [place] = Object.entries(id2label).find(([, label]) => /^contradict/i.test(label)) ?? [];
  if (place === undefined) {
    await classify.dispose();
    throw new Error('It is not an entailment model: none of its labels is "contradiction".');
  }
  return async (premise, hypothesis) => {
    const { logits } = await classify(
      tokenize(premise, { text_pair: hypothesis, truncation: true }),
    );
    return softmax(logits.data as Float32Array)[Number(place)] as number;
  };
}
