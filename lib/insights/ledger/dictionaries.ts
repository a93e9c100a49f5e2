/** Gives each distinct value a small number, in the order first seen. */
export interface Dictionary {
  readonly size: number;
  add(value: string): number;
  /** Below zero for a value it has not seen. */
  find(value: string): number;
  at(code: number): string;
}

export class Words implements Dictionary {
  private readonly codes = new Map<string, number>();
  private readonly values: string[] = [];

  get size(): number {
    return this.values.length;
  }

  add(value: string): number {
    let code = this.codes.get(value);
    if (code === undefined) {
      code = this.values.push(value) - 1;
      this.codes.set(value, code);
    }
    return code;
  }

  find(value: string): number {
    return this.codes.get(value) ?? -1;
  }

  at(code: number): string {
    return this.values[code] ?? "";
  }
}

const BYTES = 16;
const NIL = "0".repeat(2 * BYTES);

/** For UUIDs, of which there can be millions: 24 bytes each outside the heap, where a Map takes 100 in it. */
export class Ids implements Dictionary {
  size = 0;
  private bytes = Buffer.alloc(64 * BYTES);
  /** Open addressing, never over half full. Each slot holds a code plus one. */
  private slots = new Uint32Array(128);
  private readonly wanted = Buffer.alloc(BYTES);

  add(id: string): number {
    if (2 * this.size === this.slots.length) this.grow();
    const known = this.find(id);
    if (known >= 0) return known;
    this.wanted.copy(this.bytes, this.size * BYTES);
    this.size += 1;
    this.slots[this.slotFor(this.wanted, 0)] = this.size;
    return this.size - 1;
  }

  find(id: string): number {
    this.wanted.fill(0).write(id.replaceAll("-", ""), "hex");
    return (this.slots[this.slotFor(this.wanted, 0)] as number) - 1;
  }

  at(code: number): string {
    const hex = this.bytes.toString("hex", code * BYTES, (code + 1) * BYTES);
    return hex === NIL ? "" : hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  }

  /** The slot that holds those bytes, or the free one where they belong. An id ends in random bits. */
  private slotFor(source: Buffer, start: number): number {
    const { bytes, slots } = this;
    const tail = source.readUInt32LE(start + 12);
    for (let slot = tail % slots.length; ; slot = (slot + 1) % slots.length) {
      const held = ((slots[slot] as number) - 1) * BYTES;
      if (held < 0) return slot;
      if (bytes.readUInt32LE(held + 12) !== tail) continue;
      if (bytes.compare(source, start, start + BYTES, held, held + BYTES) === 0) return slot;
    }
  }

  private grow(): void {
    this.bytes = Buffer.concat([this.bytes], 2 * this.bytes.length);
    this.slots = new Uint32Array(2 * this.slots.length);
    for (let code = 0; code < this.size; code += 1) {
      this.slots[this.slotFor(this.bytes, code * BYTES)] = code + 1;
    }
  }
}
