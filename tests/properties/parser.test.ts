import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson, parseStored } from "@/lib/platform/json/parse";
import { canonicalJson, prettyJson, stringifyJson } from "@/lib/platform/json/stringify";
import { jsonText, SEED } from "./json-text";

const REFUSED = Symbol("refused");

function builtIn(text) {
  try {
    return JSON.parse(text);
  } catch {
    return REFUSED;
  }
}

function ours(text) {
  try {
    return JSON.parse(stringifyJson(parseJson(text)));
  } catch (error) {
    if (error.code === "malformed_json") return REFUSED;
    throw error;
  }
}

test("accepts, refuses and reads damaged JSON exactly as JSON.parse does", () => {
  const damage = fc.constantFrom(
    ..." \t\n\r\v\f\0\u00a0\u2028\ufeff,:[]{}\"'\\/+-.0eEux",
    "",
    "//",
    "/**/",
    "NaN",
    "\\u12",
  );
  const agrees = fc.property(jsonText(), fc.nat(), fc.nat(2), damage, (json, place, cut, added) => {
    const start = place % (json.length + 1);
    const text = json.slice(0, start) + added + json.slice(start + cut);
    const [mine, theirs] = [ours(text), builtIn(text)];
    expect(isDeepStrictEqual(mine, theirs), JSON.stringify(text)).toBe(true);
  });
  fc.assert(agrees, { seed: SEED, numRuns: 5000 });
});

test("pretty and compact text hold the same value, digit for digit", () => {
  const survives = fc.property(jsonText(), (json) => {
    expect(stringifyJson(parseJson(prettyJson(parseJson(json))))).toBe(json);
  });
  fc.assert(survives, { seed: SEED, numRuns: 500 });
});

test("a stored document comes back digit for digit, whichever way it is read", () => {
  const survives = fc.property(jsonText(), (json) => {
    expect(stringifyJson(parseStored(json))).toBe(json);
    expect(stringifyJson(parseStored(prettyJson(parseJson(json))))).toBe(json);
  });
  fc.assert(survives, { seed: SEED, numRuns: 2000 });
});

test("two spellings of a number have one canonical form, and two numbers never do", () => {
  const canonical = (text) => canonicalJson(parseJson(text));
  const digits = fc.bigInt({ min: 1n, max: 10n ** 30n });
  const isExact = fc.property(digits, fc.nat(20), (whole, zeros) => {
    expect(canonical(`${whole}${"0".repeat(zeros)}.0`)).toBe(canonical(`${whole}E+${zeros}`));
    const others = [`${whole + 1n}`, `-${whole}`, `${whole}0`, `0.${whole}`];
    expect(others.map(canonical)).not.toContain(canonical(`${whole}`));
  });
  fc.assert(isExact, { seed: SEED, numRuns: 500 });
});
