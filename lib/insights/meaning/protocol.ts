/** One way of asking, as the model reads it. */
export interface Phrase {
  text: string;
  /** Its options in one line, or empty if it has none. */
  options: string;
}

/** A group as the index holds it. */
export interface Place {
  id: string;
  /** Groups are compared only on one shelf: one organization, and one shape of ask. */
  shelf: string;
  /** The mean vectors of its wordings and of their options, end to end. Null removes the group. */
  meaning: Uint8Array | null;
  /** How many wordings that mean is of. */
  weight: number;
}

export interface Newcomer {
  id: string;
  shelf: string;
  phrases: Phrase[];
  /** The similarity at which it joins another group. Without one, it stays a group of its own. */
  joinAt?: number;
}

/** First brings the index up to date, then places each newcomer in turn. */
export interface Task {
  reset: boolean;
  known: Place[];
  newcomers: Newcomer[];
}

/** `placed` has, for each newcomer, the group that it is now in. */
export type Report =
  { type: "ready" } | { type: "failed"; reason: string } | { type: "placed"; placed: Place[] };
