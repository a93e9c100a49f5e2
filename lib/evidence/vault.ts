import { randomUUID } from "node:crypto";
import { parseStored } from "../platform/json/parse";
import { stringifyJson } from "../platform/json/stringify";
import { isJsonObject, type Json, type JsonObject, setKey } from "../platform/json/value";
import { decrypt, encrypt } from "../platform/keyring";
import { HIDDEN_MARKER, hiddenMarker } from "./markers";

/** One escalation's sealed values, each under the marker that people see in its place. */
export class Vault {
  private readonly values: Map<string, Json>;
  private readonly markers = new Map<string, string>();

  constructor(sealed: string | null = null) {
    this.values = new Map(sealed ? parseStored<[string, Json][]>(decrypt(sealed)) : []);
  }

  has(marker: string): boolean {
    return this.values.has(marker);
  }

  /** Each value, with what its marker calls it. */
  list(): { value: Json; what: string }[] {
    return [...this.values].map(([marker, value]) => ({
      value,
      what: marker.replace(HIDDEN_MARKER, "$1"),
    }));
  }

  seal(value: Json, what: string): string {
    const identity = stringifyJson(value);
    let marker = this.markers.get(identity);
    if (marker) return marker;
    do marker = hiddenMarker(what, randomUUID().slice(0, 8));
    while (this.values.has(marker));
    this.values.set(marker, this.unseal(value));
    this.markers.set(identity, marker);
    return marker;
  }

  /** The same shape with every marker replaced by what it stands for. */
  unseal<Shape>(value: Shape): Shape {
    return this.values.size === 0 ? value : (this.restore(value as Json) as Shape);
  }

  /** Forgets every value whose marker is not in the text. */
  keepOnlyThoseIn(text: string): void {
    const kept = new Set(text.match(HIDDEN_MARKER));
    for (const marker of this.values.keys()) if (!kept.has(marker)) this.values.delete(marker);
  }

  encrypted(): string | null {
    return this.values.size === 0 ? null : encrypt(stringifyJson([...this.values]));
  }

  private restore(value: Json): Json {
    if (typeof value === "string") {
      return this.values.has(value) ? (this.values.get(value) as Json) : this.restoreText(value);
    }
    if (Array.isArray(value)) return value.map((item) => this.restore(item));
    if (!isJsonObject(value)) return value;
    const restored: JsonObject = {};
    for (const [key, item] of Object.entries(value)) {
      setKey(restored, this.restoreText(key), this.restore(item));
    }
    return restored;
  }

  restoreText(text: string): string {
    return text.replace(HIDDEN_MARKER, (marker) => {
      const value = this.values.get(marker);
      if (value === undefined) return marker;
      return typeof value === "string" ? value : stringifyJson(value);
    });
  }
}
