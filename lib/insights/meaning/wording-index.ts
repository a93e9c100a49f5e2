import type { IndexedWording } from "./protocol";
import { haveSimilarOptions, measureSimilarity, readMeaning } from "./vectors";

const MOST_NEAREST = 50;

export class WordingIndex {
  private readonly scopes = new Map<string, Map<string, Float32Array>>();

  set({ signature, scope, meaning }: IndexedWording): void {
    const meanings = this.scopes.get(scope) ?? new Map<string, Float32Array>();
    this.scopes.set(scope, meanings);
    if (meaning) meanings.set(signature, readMeaning(meaning));
    else meanings.delete(signature);
  }

  findNearest(scope: string, meaning: Float32Array, least: number): string[] {
    const found: { signature: string; similarity: number }[] = [];
    for (const [signature, other] of this.scopes.get(scope) ?? []) {
      const similarity = measureSimilarity(meaning, other, least);
      if (similarity >= least && haveSimilarOptions(meaning, other))
        found.push({ signature, similarity });
    }
    found.sort((left, right) => right.similarity - left.similarity);
    return found.slice(0, MOST_NEAREST).map(({ signature }) => signature);
  }
}
