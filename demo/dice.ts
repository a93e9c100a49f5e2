/** Seeded, so that every demo tells the same story. */
export class Dice {
  private lastSerial = 41_000;

  constructor(private state: number) {}

  /** Rises by a random step and never repeats, so it is safe in a key. */
  serial(): number {
    this.lastSerial += this.between(1, 9);
    return this.lastSerial;
  }

  /** From 0 up to 1, by Lehmer's generator. */
  next(): number {
    this.state = (this.state * 48_271) % 2_147_483_647;
    return this.state / 2_147_483_647;
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  between(least: number, most: number): number {
    return least + Math.floor(this.next() * (most - least + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)] as Item;
  }

  weighted<Item extends { weight: number }>(items: readonly Item[]): Item {
    return this.pick(items.flatMap((item) => Array<Item>(item.weight).fill(item)));
  }
}
