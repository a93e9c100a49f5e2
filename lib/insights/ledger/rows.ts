import type { Filter } from "../../escalations/schema/filter";
import { type Dimension, type NumberName, SETS } from "./facts";
import * as scan from "./scans";
import type { Table } from "./table";

export interface Part {
  value: string;
  rows: Rows;
}

const BIT_OF = new Map(Object.keys(SETS).map((name, bit) => [name, 2 ** bit]));
const NEVER = Number.POSITIVE_INFINITY;

/** For each filter on time: its columns, and the first and last millisecond that it lets through. */
const SPANS: Record<string, (time: number) => [NumberName, from: number, to: number][]> = {
  from: (time) => [["createdAt", time, NEVER]],
  to: (time) => [["createdAt", 0, time - 1]],
  closedFrom: (time) => [["closedAt", time, Number.MAX_VALUE]],
  closedTo: (time) => [["closedAt", 0, time - 1]],
  pendingAt: (time) => [
    ["closedAt", time, NEVER],
    ["createdAt", 0, time - 1],
  ],
  dueBefore: (time) => [["dueAt", 0, time - 1]],
};

function bitsOf(narrowing: Filter): number | undefined {
  const bits = Object.entries(narrowing).map(([name, value]) => BIT_OF.get(`${name}=${value}`));
  return bits.includes(undefined)
    ? undefined
    : bits.reduce<number>((all, bit) => all | (bit ?? 0), 0);
}

/** Some of a ledger's rows. Narrowing and splitting make new ones. */
export class Rows {
  private setCounts?: [bits: number, count: number][];

  constructor(
    readonly table: Table,
    readonly places: scan.Places,
  ) {}

  get size(): number {
    return this.places.length;
  }

  where(narrowing: Filter): Rows {
    const given = Object.entries(narrowing).filter(([, value]) => value !== undefined);
    // Both ends of a range take one pass.
    const ranges = new Map<NumberName, [from: number, to: number]>();
    for (const [column, from, to] of given.flatMap(
      ([name, time]) => SPANS[name]?.(Number(time)) ?? [],
    )) {
      const [least, most] = ranges.get(column) ?? [from, to];
      ranges.set(column, [Math.max(least, from), Math.min(most, to)]);
    }
    return given
      .filter(([name]) => !SPANS[name])
      .reduce<Rows>(
        (rows, [name, value]) => rows.narrowed(name, value),
        [...ranges].reduce<Rows>((rows, [column, range]) => rows.within(column, ...range), this),
      );
  }

  /** Counts in any number of sets come from one pass. */
  count(narrowing: Filter): number {
    const bits = bitsOf(narrowing);
    if (bits === undefined) return this.where(narrowing).size;
    this.setCounts ??= this.countSets();
    return this.setCounts.reduce(
      (total, [held, count]) => ((held & bits) === bits ? total + count : total),
      0,
    );
  }

  within(column: NumberName, from: number, to = NEVER): Rows {
    return this.at(scan.within(this.places, this.table.numbers[column], from, to));
  }

  among(dimension: Dimension, values: Iterable<string>): Rows {
    const { codes, dictionary } = this.table.dimensions[dimension];
    const accepted = new Uint8Array(dictionary.size);
    for (const value of values) accepted[dictionary.find(value)] = 1;
    return this.at(scan.among(this.places, codes, accepted));
  }

  /** For dimensions with few values. */
  having(dimension: Dimension, test: (value: string) => boolean): Rows {
    const { codes, dictionary } = this.table.dimensions[dimension];
    const accepted = new Uint8Array(dictionary.size).map((_zero, code) =>
      Number(test(dictionary.at(code))),
    );
    return accepted.every(Boolean) ? this : this.at(scan.among(this.places, codes, accepted));
  }

  /** One part for each value that at least `least` rows have, largest first. Rows without a value are in none. */
  split(dimension: Dimension, { most = NEVER, least = 1 } = {}): Part[] {
    const { codes, dictionary } = this.table.dimensions[dimension];
    const counts = scan.histogram(this.places, codes, dictionary.size);
    const missing = dictionary.find("");
    const present: number[] = [];
    for (let code = 0; code < counts.length; code += 1) {
      if ((counts[code] as number) >= least && code !== missing) present.push(code);
    }
    const wanted = present
      .sort((left, right) => (counts[right] as number) - (counts[left] as number))
      .slice(0, most);
    return scan.partition(this.places, codes, counts, wanted).map((places, rank) => ({
      value: dictionary.at(wanted[rank] as number),
      rows: this.at(places),
    }));
  }

  /** One part for each of the ascending `starts`, up to the next. */
  splitAt(column: NumberName, starts: Date[]): Rows[] {
    const steps = scan.stepsOf(this.places, this.table.numbers[column], starts.map(Number));
    const counts = scan.histogram(this.places, steps, starts.length);
    return scan
      .partition(this.places, steps, counts, [...starts.keys()])
      .map((places) => this.at(places));
  }

  /** Those parts of the same ledger, one after another. */
  joining(parts: Rows[]): Rows {
    const places = new Uint32Array(parts.reduce((total, { size }) => total + size, 0));
    let filled = 0;
    for (const part of parts) {
      places.set(part.places, filled);
      filled += part.size;
    }
    return this.at(places);
  }

  distinct(): Rows {
    return this.at(
      this.places.toSorted().filter((place, next, sorted) => place !== sorted[next - 1]),
    );
  }

  values(column: NumberName): Float64Array {
    return scan.gather(this.places, this.table.numbers[column]);
  }

  /** In milliseconds, from being raised to closing, or else until then. */
  waits(until: Date): Float64Array {
    const { createdAt, closedAt } = this.table.numbers;
    return scan.waits(this.places, createdAt, closedAt, until.getTime());
  }

  /** In the order raised. For a few rows. */
  ids(): string[] {
    return Array.from(this.places, (place) => this.table.ids.at(place)).sort();
  }

  private countSets(): [bits: number, count: number][] {
    const { codes, dictionary } = this.table.dimensions.sets;
    const counted: [number, number][] = [];
    scan.histogram(this.places, codes, dictionary.size).forEach((count, code) => {
      if (count > 0) counted.push([Number(dictionary.at(code)), count]);
    });
    return counted;
  }

  private at(places: scan.Places): Rows {
    return new Rows(this.table, places);
  }

  private narrowed(name: string, value: unknown): Rows {
    const bit = BIT_OF.get(`${name}=${value}`);
    if (bit) return this.having("sets", (bits) => (Number(bits) & bit) !== 0);
    if (name === "label" || !(name in this.table.dimensions)) {
      throw new Error(`The ledger does not know ${name}=${value}.`);
    }
    return this.among(name as Dimension, [String(value)]);
  }
}
