import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { serveApi } from "../support/api";
import { histories, MINUTE_MS, play, stopClockAt } from "../support/histories";
import { fileAllDue, idsOf } from "../support/insights";
import { breakdownsIn, seriesIn, totalsIn } from "../support/recount";

serveApi();
afterEach(() => vi.useRealTimers());

const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;

/** How far a range reaches on each side of the change of clocks, to be cut into such steps. */
const REACH = { hour: 3 * HOUR_MS, day: 2 * DAY_MS, week: 61 * DAY_MS, month: 367 * DAY_MS };

function mapValues(object, change) {
  return Object.fromEntries(
    Object.entries(object).map(([name, value]) => [name, change(value, name)]),
  );
}

/** A breakdown in the recount's shape. */
function simplified(rows, name) {
  if (name === "oldest") return rows.map(({ id, age }) => ({ id, age }));
  if (name === "topRepeats") return rows.map(({ count }) => count);
  const filled = rows.filter(({ count }) => count !== 0);
  return Object.fromEntries(
    filled.map(({ label, items, count, meanConfidence, ...rate }) => [
      label,
      count ?? { ...rate, meanConfidence: meanConfidence?.toFixed(6) },
    ]),
  );
}

/** Every count, with the query that should list that many. */
function figuresOf({ previous, series, overview, backlog, overrides, volume, ...totals }) {
  const named = [totals, previous, ...series].flatMap((counts) => {
    const { overridden, of } = counts.override ?? counts;
    const all = { ...counts, overridden, suggested: of, withinTarget: counts.withinTarget?.met };
    return Object.entries(counts.items).map(([name, items]) => ({ items, count: all[name] }));
  });
  const rows = [overview, backlog, overrides, volume].flatMap((section) =>
    Object.values(section).flat(),
  );
  const listed = rows.filter(({ items }) => items);
  return [...named, ...listed.map(({ items, count, of }) => ({ items, count: count ?? of }))];
}

test.each([
  ["America/New_York", "2026-03-08T07:00:00Z"],
  ["Europe/Berlin", "2026-10-25T01:00:00Z"],
  ["Asia/Kolkata", "2026-05-31T18:30:00Z"],
  ["Australia/Lord_Howe", "2025-10-04T15:30:00Z"],
  ["Australia/Lord_Howe", "2026-04-04T15:00:00Z"],
  ["America/Santiago", "2025-09-07T04:00:00Z"],
  ["America/Havana", "2025-11-02T05:00:00Z"],
])("in %s around %s, each metric equals a recount and opens its items", async (timeZone, at) => {
  const middle = Date.parse(at);
  const margin = fc.nat(8).map((quarters) => quarters * 15 * MINUTE_MS);
  const margins = fc.noBias(fc.tuple(margin, margin));
  const property = fc.asyncProperty(histories, margins, async (stories, [early, late]) => {
    const { member, facts: everything } = await play(stories, middle);
    // Those that closed in the first half are counted from the facts table.
    stopClockAt(middle);
    await fileAllDue();
    stopClockAt(middle + 400 * DAY_MS);
    for (const [step, reach] of Object.entries(REACH)) {
      const [from, to] = [middle - reach - early, middle + reach + late];
      const scope = step === "week" ? { agent: "travel-bot" } : {};
      const facts = everything.filter(({ agent }) => agent === (scope.agent ?? agent));
      const range = mapValues({ from, to }, (time) => new Date(time).toISOString());
      const { body } = await member.get(
        `/metrics?${new URLSearchParams({ ...range, ...scope, timeZone })}`,
      );

      expect(body).toMatchObject({
        ...totalsIn(facts, from, to),
        previous: totalsIn(facts, from - (to - from), from),
        step,
        series: seriesIn(facts, from, to, step, timeZone),
      });
      for (const [section, tables] of Object.entries(breakdownsIn(facts, from, to))) {
        expect(mapValues(body[section], simplified), section).toEqual(tables);
      }
      // Items cost a request a figure, and do not depend on the step.
      for (const { items, count } of step === "day" ? figuresOf(body) : []) {
        expect(await idsOf(member, items), JSON.stringify(items)).toHaveLength(count);
      }
    }
  });
  await fc.assert(property, { seed: middle / MINUTE_MS, numRuns: 2, endOnFailure: true });
});
