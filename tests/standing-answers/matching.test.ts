import fc from "fast-check";
import { expect, test } from "vitest";
import { RawJson } from "@/lib/platform/json/value";
import { meetsCondition } from "@/lib/standing-answers/conditions";
import {
  findAmounts,
  findVariables,
  matchesWording,
  replaceWithPlaceholders,
  tokenize,
  withAnyIds,
} from "@/lib/standing-answers/wording";

const RUNS = { seed: 20_270_102, numRuns: 500 };

const word = fc.constantFrom("delete", "the", "logs", "not", "all", "order", "größe", "счёт", "?");
// Without a c, since "cad5" is five Canadian dollars.
const id = fc.stringMatching(/^([a-z]{1,3}-)?[abd-f0-9]{0,6}[0-9]$/);
const words = fc.array(word, { minLength: 1, maxLength: 8 });

function matches(pattern, asked, maxAmount?) {
  return matchesWording(tokenize(pattern), tokenize(asked), maxAmount);
}

function holds(condition, values) {
  return meetsCondition(condition, { arguments: values });
}

test("a wording matches itself in any case, spacing and Unicode form", () => {
  const space = fc.constantFrom("  ", "\n", "\t", "\u00a0");
  const property = fc.property(words, space, (parts, gap) => {
    const asked = parts.map((part) => part.replace(/[^ß]/g, (letter) => letter.toUpperCase()));
    expect(matches(parts.join(" "), gap + asked.join(gap).normalize("NFD"))).toBe(true);
  });
  fc.assert(property, RUNS);
});

test("a word more, less or changed never matches", () => {
  const property = fc.property(words, word, fc.nat(), (parts, other, at) => {
    const place = at % parts.length;
    const [own, longer] = [parts.join(" "), parts.toSpliced(place, 0, other).join(" ")];
    expect([matches(own, longer), matches(longer, own)]).toEqual([false, false]);
    expect(matches(own, parts.with(place, other).join(" "))).toBe(parts[place] === other);
  });
  fc.assert(property, RUNS);
});

test("a placeholder takes any one id, and never a word, nothing or two ids", () => {
  const property = fc.property(words, id, id, word, (parts, first, second, plain) => {
    const about = (subject) => `${parts.join(" ")} ${subject} now`;
    const pattern = replaceWithPlaceholders(about(first), findVariables(about(first)));
    const fillings = [second, plain, "", `${first} ${second}`, "{id}"];
    const matching = fillings.filter((filling) => matches(pattern, about(filling)));
    expect(matching).toEqual([second]);
  });
  fc.assert(property, RUNS);
});

test.each([
  ["$5", 5],
  ["€ 12,50", 12.5],
  ["50EUR", 50],
  ["usd50", 50],
  ["1,000.25 dollars", 1000.25],
  ["1.000 TRY", 1000],
  ["0.125 BTC", 0.125],
  ["15%", 15],
  ["15 per cent", 15],
  ["-$5", 5],
])("%s is an amount, which any id leaves as it is", (written, amount) => {
  const asked = `Give ${written} on order 801?`;
  expect(withAnyIds(asked)).toBe(`Give ${written} on order {id}?`);
  expect(findAmounts(asked)).toEqual([amount]);
});

test("an id is told from the amount beside it, and never matches one", () => {
  expect(withAnyIds("Refund order 812 $5, all 3 of them, or 50 000 EUR?")).toBe(
    "Refund order {id} $5, all 3 of them, or 50 000 EUR?",
  );
  for (const amount of ["50EUR", "50,000", "$5"])
    expect(matches("Pay {id}", `Pay ${amount}`)).toBe(false);
  expect(matches("Pay {id} EUR", "Pay 5 EUR")).toBe(false);
});

test("an amount matches from 0 to its limit, in its currency, however it is grouped", () => {
  const cents = fc.integer({ min: -1000, max: 500_000 });
  const locale = fc.constantFrom("en-US", "de-DE", "de-CH", "en-IN");
  const property = fc.property(cents, locale, fc.constantFrom("€", "$"), (value, style, sign) => {
    const written = (value / 100).toLocaleString(style, { minimumFractionDigits: 2 });
    expect(matches("Give €{amount}?", `Give ${sign}${written}?`, 2500)).toBe(
      sign === "€" && value >= 0 && value <= 250_000,
    );
  });
  fc.assert(property, RUNS);
});

test("a long run of accents is cut before it is normalised, which would take minutes", () => {
  expect(tokenize(`x${"\u0301\u0316".repeat(1000)}`).length).toBeLessThan(40);
});

test("numbers compare exactly, however they are written", () => {
  const units = fc.bigInt({ min: -(10n ** 30n), max: 10n ** 30n });
  const spelling = fc.nat(2);
  // Each is that many ten-thousandths.
  function written(value, style) {
    const digits = String(value < 0n ? -value : value).padStart(5, "0");
    const plain = `${value < 0n ? "-" : ""}${digits.slice(0, -4)}.${digits.slice(-4)}`;
    return new RawJson([plain, `${plain}000`, `${value}E-4`][style]);
  }
  const nearby = fc.oneof(fc.bigInt({ min: -1n, max: 1n }), units);
  const property = fc.property(units, nearby, spelling, spelling, (left, offset, ...styles) => {
    const right = left + offset;
    const expected = {
      eq: left === right,
      lt: left < right,
      lte: left <= right,
      gt: left > right,
      gte: left >= right,
    };
    for (const [op, outcome] of Object.entries(expected)) {
      const condition = { path: "/amount", op, value: written(right, styles[1]) };
      expect(holds(condition, { amount: written(left, styles[0]) }), op).toBe(outcome);
    }
  });
  fc.assert(property, RUNS);
});

test("no condition holds for a missing value, or for a number in another type", () => {
  const operator = fc.constantFrom("eq", "in", "lt", "lte", "gt", "gte");
  const property = fc.property(operator, fc.integer(), fc.integer(), (op, bound, near) => {
    const condition = { path: "/amount", op, value: op === "in" ? [bound, near] : bound };
    const disguises = [String(bound), String(near), [bound], { value: bound }, null, true];
    for (const values of [{}, null, [bound], ...disguises.map((amount) => ({ amount }))]) {
      expect(holds(condition, values)).toBe(false);
    }
  });
  fc.assert(property, RUNS);
});

test("a pointer reaches any key, and in holds for exactly the listed values", () => {
  const key = fc.oneof(fc.string(), fc.constantFrom("a/b", "~1", "__proto__", "constructor"));
  const listed = fc.array(fc.constantFrom("a", "A", "1", 1, true, null));
  const property = fc.property(key, listed, listed, (name, value, [actual = "absent"]) => {
    const path = `/lines/0/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`;
    const values = { lines: [{ [name]: actual }] };
    expect(holds({ path, op: "in", value }, values)).toBe(value.includes(actual));
  });
  fc.assert(property, RUNS);
});
