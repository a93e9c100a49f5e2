import { type Dictionary, Ids, Words } from "./dictionaries";
import { DIMENSIONS, type Dimension, type Fact, NUMBERS, type NumberName } from "./facts";

const NUMBER_NAMES = Object.keys(NUMBERS) as NumberName[];
const DIMENSION_NAMES = Object.keys(DIMENSIONS) as Dimension[];
const FIRST_VALUE = 3;

export interface Coded {
  codes: Uint32Array;
  /** A missing value is the empty string. */
  dictionary: Dictionary;
}

function mapOf<Name extends string, Value>(
  names: Name[],
  make: (name: Name) => Value,
): Record<Name, Value> {
  return Object.fromEntries(names.map((name) => [name, make(name)])) as Record<Name, Value>;
}

/** Escalations' facts in columns, about 130 bytes each. A row's place is its id's code. */
export class Table {
  readonly ids = new Ids();
  /** Of those who decided or were assigned, by id, as of the newest escalation that names each. */
  readonly names = new Map<string, { name: string; at: number }>();
  readonly numbers = mapOf(NUMBER_NAMES, (): Float64Array => new Float64Array());
  readonly dimensions = mapOf(
    DIMENSION_NAMES,
    (name): Coded => ({
      codes: new Uint32Array(),
      dictionary: name === "group" ? new Ids() : new Words(),
    }),
  );

  /** Adds the escalation, or replaces what was known of it. */
  put(fact: Fact): void {
    const row = this.ids.add(fact[0]);
    if (row === this.numbers.createdAt.length) this.grow(Math.ceil(row * 1.3) + 256);
    let place = FIRST_VALUE;
    for (const name of NUMBER_NAMES) {
      // What is pending closes after every instant.
      const missing = name === "closedAt" ? Number.POSITIVE_INFINITY : Number.NaN;
      this.numbers[name][row] = (fact[place++] as number | null) ?? missing;
    }
    for (const name of DIMENSION_NAMES) {
      const { codes, dictionary } = this.dimensions[name];
      const value = String(fact[place++] ?? "");
      codes[row] = dictionary.add(value);
      const called = name === "decidedBy" ? fact[1] : name === "assignee" && fact[2];
      const at = this.numbers.createdAt[row] as number;
      if (called && at >= (this.names.get(value)?.at ?? 0))
        this.names.set(value, { name: called, at });
    }
  }

  private grow(capacity: number): void {
    for (const name of NUMBER_NAMES) {
      const larger = new Float64Array(capacity);
      larger.set(this.numbers[name]);
      this.numbers[name] = larger;
    }
    for (const column of Object.values(this.dimensions)) {
      const larger = new Uint32Array(capacity);
      larger.set(column.codes);
      column.codes = larger;
    }
  }
}
