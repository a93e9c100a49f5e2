const Z_95 = 1.959964;

/** The least that the true rate can plausibly be, which stays low while there are few cases. */
function wilsonLowerBound(successes: number, total: number): number {
  const rate = successes / total;
  const spread = Z_95 * Math.sqrt((rate * (1 - rate) + Z_95 ** 2 / (4 * total)) / total);
  return (rate + Z_95 ** 2 / (2 * total) - spread) / (1 + Z_95 ** 2 / total);
}

export function isReliable(accepted: number, judged: number, threshold: number): boolean {
  return judged > 0 && wilsonLowerBound(accepted, judged) >= threshold;
}

/** How many decisions it takes to reach the threshold, if they all agree. */
export function countNeeded(threshold: number): number {
  return Math.min(1e9, Math.ceil((threshold * Z_95 ** 2) / (1 - threshold)));
}
