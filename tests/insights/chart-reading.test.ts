import fc from "fast-check";
import { expect, test } from "vitest";
import { chooseTicks } from "@/components/dashboards/axis";
import { describeChange } from "@/components/dashboards/change";
import { asCount, asDuration, asPercent } from "@/components/dashboards/format";

test.each([
  [64, 52, asCount, { direction: "up", words: "Up 12" }],
  [52, 52, asCount, { direction: "none", words: "No change" }],
  [0.1, 0.15, asPercent, { direction: "down", words: "Down 5 points" }],
  [0.11, 0.1, asPercent, { direction: "up", words: "Up 1 point" }],
  [600, 4500, asDuration, { direction: "down", words: "Down 1 h 5 min" }],
  [45 / 299, 0.1672, asPercent, { direction: "down", words: "Down 1.6 points" }],
  [3659, 3720, asDuration, { direction: "down", words: "Down 2 min" }],
  [0.2, null, asPercent, null],
  [null, 0.2, asPercent, null],
])("a tile at %s, after %s, states the change", (value, before, format, change) => {
  expect(describeChange(value, before, format)).toEqual(change);
});

test("an axis of counts has a few whole numbers, from 0 to the largest value or beyond", () => {
  const property = fc.property(fc.nat(2_000_000), (largest) => {
    const ticks = chooseTicks(largest, 1);
    expect(ticks[0]).toBe(0);
    expect(ticks.at(-1)).toBeGreaterThanOrEqual(largest);
    expect(ticks.length).toBeLessThanOrEqual(6);
    expect(ticks.every(Number.isInteger)).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});

test("an axis of rates never passes 100%", () => {
  for (let percent = 0; percent <= 100; percent += 1) {
    const top = chooseTicks(percent / 100, 0.05).at(-1);
    expect(top).toBeGreaterThanOrEqual(percent / 100);
    expect(top).toBeLessThanOrEqual(1);
  }
});
