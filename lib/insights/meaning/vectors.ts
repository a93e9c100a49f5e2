// A meaning is two unit vectors, end to end: of a wording's text, then of its options or else zeros.

// One generic question with different options is not one decision.
const OPTIONS_ALIKE = 0.75;

export function readMeaning(bytes: Uint8Array): Float32Array {
  return new Float32Array(new Uint8Array(bytes).buffer);
}

/** The texts' cosine similarity, by way of their distance, which soon shows when it cannot reach `least`. */
export function measureSimilarity(left: Float32Array, right: Float32Array, least = -1): number {
  const farthest = 2 - 2 * least;
  const end = left.length >> 1;
  let distance = 0;
  for (let place = 0; place < end && distance <= farthest; place += 1) {
    const apart = (left[place] as number) - (right[place] as number);
    distance += apart * apart;
  }
  return 1 - distance / 2;
}

export function haveSimilarOptions(left: Float32Array, right: Float32Array): boolean {
  let product = 0;
  for (let place = left.length >> 1; place < left.length; place += 1)
    product += (left[place] as number) * (right[place] as number);
  return product === 0 || product >= OPTIONS_ALIKE;
}
