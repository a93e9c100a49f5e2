// The loops behind every figure. Each takes the places of some rows, and one column.

export type Places = Uint32Array;

export function within(places: Places, column: Float64Array, from: number, to: number): Places {
  const kept = new Uint32Array(places.length);
  let count = 0;
  for (let next = 0; next < places.length; next += 1) {
    const place = places[next] as number;
    const value = column[place] as number;
    kept[count] = place;
    count += Number(value >= from) & Number(value <= to);
  }
  return kept.subarray(0, count);
}

/** `accepted` holds 1 for each code to keep. */
export function among(places: Places, codes: Uint32Array, accepted: Uint8Array): Places {
  const kept = new Uint32Array(places.length);
  let count = 0;
  for (let next = 0; next < places.length; next += 1) {
    const place = places[next] as number;
    kept[count] = place;
    count += accepted[codes[place] as number] as number;
  }
  return kept.subarray(0, count);
}

export function histogram(places: Places, codes: Uint32Array, size: number): Uint32Array {
  const counts = new Uint32Array(size);
  for (let next = 0; next < places.length; next += 1) {
    (counts[codes[places[next] as number] as number] as number) += 1;
  }
  return counts;
}

/** The places of each of the wanted codes, given how many each code has. */
export function partition(
  places: Places,
  codes: Uint32Array,
  counts: Uint32Array,
  wanted: number[],
): Places[] {
  const ends = new Int32Array(counts.length).fill(-1);
  let total = 0;
  for (const code of wanted) {
    ends[code] = total;
    total += counts[code] as number;
  }
  const sorted = new Uint32Array(total);
  for (let next = 0; next < places.length; next += 1) {
    const place = places[next] as number;
    const code = codes[place] as number;
    if ((ends[code] as number) >= 0) sorted[(ends[code] as number)++] = place;
  }
  return wanted.map((code) =>
    sorted.subarray((ends[code] as number) - (counts[code] as number), ends[code]),
  );
}

/** For each row, the last of the ascending `starts` that its value has reached. */
export function stepsOf(places: Places, column: Float64Array, starts: number[]): Uint32Array {
  const steps = new Uint32Array(column.length);
  // Neighbours are close in time, so each search starts where the last one ended.
  let step = 0;
  for (let next = 0; next < places.length; next += 1) {
    const place = places[next] as number;
    const value = column[place] as number;
    while (step > 0 && value < (starts[step] as number)) step -= 1;
    while (step + 1 < starts.length && value >= (starts[step + 1] as number)) step += 1;
    steps[place] = step;
  }
  return steps;
}

/** Leaves out the rows that have no value. */
export function gather(places: Places, column: Float64Array): Float64Array {
  const values = new Float64Array(places.length);
  let count = 0;
  for (let next = 0; next < places.length; next += 1) {
    const value = column[places[next] as number] as number;
    if (!Number.isNaN(value)) values[count++] = value;
  }
  return values.subarray(0, count);
}

export function waits(
  places: Places,
  raised: Float64Array,
  closed: Float64Array,
  until: number,
): Float64Array {
  const values = new Float64Array(places.length);
  for (let next = 0; next < places.length; next += 1) {
    const place = places[next] as number;
    const end = closed[place] as number;
    values[next] = (Number.isFinite(end) ? end : until) - (raised[place] as number);
  }
  return values;
}

export function sum(values: Float64Array): number {
  let total = 0;
  for (let next = 0; next < values.length; next += 1) total += values[next] as number;
  return total;
}
