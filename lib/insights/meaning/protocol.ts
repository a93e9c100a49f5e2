/** One way of asking, as the models read it. */
export interface Phrase {
  text: string;
  /** Its options in one line, or empty if it has none. */
  options: string;
}

export interface IndexedWording {
  signature: string;
  /** Wordings are compared only within one scope: one organization, and one shape of ask. */
  scope: string;
  /** The vectors of its text and of its options, end to end. Null removes the wording. */
  meaning: Uint8Array | null;
}

export interface ModelTasks {
  index: { input: IndexedWording[]; output: null };
  /** Gives the phrase's meaning, and the signatures most like it, nearest first. */
  search: {
    input: { phrase: Phrase; scope: string; leastSimilarity: number };
    output: { meaning: Uint8Array; nearest: string[] };
  };
  /** Whether the entailment model finds that the text contradicts none of the others. */
  check: { input: { text: string; others: string[] }; output: boolean };
}

export type ModelTask = {
  [Type in keyof ModelTasks]: { type: Type; input: ModelTasks[Type]["input"] };
}[keyof ModelTasks];

/** `ready` comes again each time that the entailment model is retried. */
export type ModelReport =
  | { type: "ready"; entailmentFailure?: string }
  | { type: "failed"; reason: string }
  | { type: "done"; output: ModelTasks[keyof ModelTasks]["output"] };

export const RETRY_MS = 5 * 60_000;
