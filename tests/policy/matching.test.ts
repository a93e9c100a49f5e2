import fc from "fast-check";
import { expect, test } from "vitest";
import { RawJson } from "@/lib/json/value";
import { holds } from "@/lib/policy/conditions";
import { matchesWording, tokensOf, withPlaceholders } from "@/lib/policy/wording";

const RUNS = { seed: 20_270_102, numRuns: 500 };

const word = fc.constantFrom("delete", "the", "logs", "not", "all", "order", "größe", "счёт", "?");
const id = fc.stringMatching(/^([a-z]{1,3}-)?[a-f0-9]{0,6}[0-9]$/);
const words = fc.array(word, { minLength: 1, maxLength: 8 });

function matches(pattern, asked) {
  return matchesWording(tokensOf(pattern), tokensOf(asked));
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
    const pattern = withPlaceholders(about(first));
    const fillings = [second, plain, "", `${first} ${second}`, "{id}"];
    const matching = fillings.filter((filling) => matches(pattern, about(filling)));
    expect(matching).toEqual([second]);
  });
  fc.assert(property, RUNS);
});

test("a long run of accents is cut before it is normalised, which would take minutes", () => {
  expect(tokensOf(`x${"\u0301\u0316".repeat(1000)}`).length).toBeLessThan(40);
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
