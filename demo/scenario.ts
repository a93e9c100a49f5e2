import type { Dice } from "./dice";

export interface Story {
  /** The body of the raise. */
  raise: object;
  /** How a person answers, if anyone can. */
  answer?: object;
  /** How long they look at it first. By default, a careful read. */
  reviewSeconds?: number;
}

export interface Scenario {
  agent: string;
  /** How often it happens, relative to the others. */
  weight: number;
  tell: (dice: Dice) => Story;
}
