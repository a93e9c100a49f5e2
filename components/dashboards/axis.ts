const MOST_INTERVALS = 5;
const MOST_DATES = 6;

/** Round values from 0 to the first at or above the largest, no closer together than `finest`. */
export function chooseTicks(largest: number, finest: number): number[] {
  const rough = Math.max(finest, largest / MOST_INTERVALS);
  const magnitude = 10 ** Math.floor(Math.log10(rough));
  const interval = magnitude * ([1, 2, 5].find((factor) => factor * magnitude >= rough) ?? 10);
  const intervals = Math.max(2, Math.ceil(largest / interval));
  return Array.from({ length: intervals + 1 }, (_unset, place) => place * interval);
}

/** The points that get a date beneath them: evenly spaced, back from the last. */
export function chooseDatedPlaces(pointCount: number): number[] {
  const stride = Math.ceil(pointCount / MOST_DATES);
  return Array.from(
    { length: Math.ceil(pointCount / stride) },
    (_unset, place) => pointCount - 1 - place * stride,
  );
}
