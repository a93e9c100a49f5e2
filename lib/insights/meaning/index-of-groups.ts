import type { Place } from "./protocol";

// One generic question with different options is not one decision.
const OPTIONS_ALIKE = 0.75;

interface Entry {
  /** The wordings' mean vector, then the options'. */
  meaning: Float32Array;
  weight: number;
}

function dot(left: Float32Array, right: Float32Array, from: number, to: number): number {
  let sum = 0;
  for (let place = from; place < to; place += 1)
    sum += (left[place] as number) * (right[place] as number);
  return sum;
}

/** With the squared length of its wordings' vector. */
type Measured = Entry & { square: number };

function measured({ meaning, weight }: Entry): Measured {
  return { meaning, weight, square: dot(meaning, meaning, 0, meaning.length / 2) };
}

/** The wordings' dot product, by way of their distance, which soon shows when it cannot reach `least`. */
function similarityOf(left: Measured, right: Measured, least: number): number {
  const squares = left.square + right.square;
  const farthest = squares - 2 * least;
  const one = left.meaning;
  const other = right.meaning;
  const end = one.length >> 1;
  let distance = 0;
  for (let place = 0; place < end && distance <= farthest; place += 1) {
    const apart = (one[place] as number) - (other[place] as number);
    distance += apart * apart;
  }
  return distance > farthest ? Number.NEGATIVE_INFINITY : (squares - distance) / 2;
}

function optionsAgree(left: Float32Array, right: Float32Array): boolean {
  const product = (one: Float32Array, other: Float32Array): number =>
    dot(one, other, one.length / 2, one.length);
  const lengths = Math.sqrt(product(left, left) * product(right, right));
  return lengths === 0 || product(left, right) / lengths >= OPTIONS_ALIKE;
}

export function blend(left: Entry, right: Entry): Entry {
  const weight = left.weight + right.weight;
  const meaning = left.meaning.map(
    (value, place) =>
      (value * left.weight + (right.meaning[place] as number) * right.weight) / weight,
  );
  return { meaning, weight };
}

/**
 * A wording is compared with a group's mean, which gives its average similarity to all the group's
 * wordings. Comparing with the nearest one alone lets groups creep from topic to topic.
 */
export class IndexOfGroups {
  private readonly shelves = new Map<string, Map<string, Measured>>();

  private shelf(name: string): Map<string, Measured> {
    const shelf = this.shelves.get(name) ?? new Map<string, Measured>();
    this.shelves.set(name, shelf);
    return shelf;
  }

  set({ id, shelf, meaning, weight }: Place): void {
    if (!meaning) this.shelf(shelf).delete(id);
    else
      this.shelf(shelf).set(
        id,
        measured({ meaning: new Float32Array(new Uint8Array(meaning).buffer), weight }),
      );
  }

  /** Puts the entry in the most similar group that is similar enough, or else under its own id. */
  place(ownId: string, shelfName: string, entry: Entry, joinAt = Number.POSITIVE_INFINITY): Place {
    const shelf = this.shelf(shelfName);
    shelf.delete(ownId);
    let [id, best] = [ownId, joinAt];
    const newcomer = measured(entry);
    for (const [otherId, other] of shelf) {
      const similarity = similarityOf(newcomer, other, best);
      if (similarity >= best && optionsAgree(entry.meaning, other.meaning))
        [id, best] = [otherId, similarity];
    }
    const joined = shelf.get(id);
    const placed = joined ? blend(joined, entry) : entry;
    shelf.set(id, measured(placed));
    return {
      id,
      shelf: shelfName,
      meaning: new Uint8Array(placed.meaning.buffer),
      weight: placed.weight,
    };
  }
}
