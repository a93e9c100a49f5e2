import type { FindingCandidate } from "./context";

function absorb(kept: FindingCandidate, other: FindingCandidate): void {
  if (kept.alsoFlagged?.includes(other.flag)) return;
  kept.alsoFlagged = [...(kept.alsoFlagged ?? []), other.flag];
  // A reason about one group would mislead on a card that covers more.
  if (other.count <= kept.count && (other.flag !== "repeated" || other.count === kept.count)) {
    kept.reason = `${kept.reason} ${other.reason}`;
  }
}

/** One card for one set of escalations: a repeated group, or else the findings that cover all of it. */
export function joinOverlaps(
  repeats: FindingCandidate[],
  others: FindingCandidate[],
): FindingCandidate[] {
  const absorbed = new Set<FindingCandidate>();
  for (const repeat of repeats) {
    const shareOf = ({ groups }: FindingCandidate): number =>
      groups?.get(repeat.items.group ?? "") ?? 0;
    const overlapping = others.filter(shareOf);
    const [only] = overlapping;
    if (only && shareOf(only) >= repeat.count) {
      absorb(only, repeat);
      absorbed.add(repeat);
      continue;
    }
    for (const inside of overlapping.filter((other) => shareOf(other) === other.count)) {
      absorb(repeat, inside);
      absorbed.add(inside);
    }
  }
  return [...repeats, ...others].filter((one) => !absorbed.has(one));
}
