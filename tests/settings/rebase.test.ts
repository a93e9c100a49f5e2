import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { warnOfSpentBudget } from "@/lib/gate/limits/wording";
import { parseInput } from "@/lib/platform/input/parse";
import { parseChange, rebaseList } from "@/lib/platform/input/rebase";

const names = fc.subarray([..."abcde"]);

test("a name that the person added or removed follows them, and any other follows what is stored", () => {
  fc.assert(
    fc.property(names, names, names, (wanted, seen, stored) => {
      const expected = [..."abcde"].filter((name) =>
        (wanted.includes(name) === seen.includes(name) ? stored : wanted).includes(name),
      );
      expect(rebaseList(wanted, seen, stored).sort()).toEqual(expected);
    }),
    { seed: 1 },
  );
});

test("a merged list keeps to its limit", () => {
  const schema = z.object({ tools: z.array(z.string()).max(1) });
  const copies = { seen: { tools: [] }, stored: { tools: ["a"] } };
  expect(() => parseChange(schema, { tools: ["b"] }, copies)).toThrow("at most 1 item");
});

test("a bound that excludes itself says so", () => {
  expect(() => parseInput(z.number().positive(), 0)).toThrow("Expected more than 0, but got 0.");
});

test("a spent budget never needs the very amount that it allows", () => {
  expect(warnOfSpentBudget("bot", { needed: 0.0504, limit: 0.05 })).toContain(
    "needs 0.0504, and the limit is 0.05.",
  );
  expect(warnOfSpentBudget("bot", { needed: 0.05, limit: 0.05 })).toContain(
    "has used all of its limit of 0.05.",
  );
});
