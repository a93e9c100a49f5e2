import fc from "fast-check";
import { expect, test } from "vitest";
import { checkCallHistory, NO_CALLS, withCall } from "@/lib/gate/limits/health";
import { passTime, serveApi } from "../support/api";
import { callOf, gatedTeam, RESUME, STOP } from "./support";

serveApi();

const CHECKS = { repeatedCalls: 3, loopRepeats: 3, emptyReplies: 3, errorRate: 0.5 };

/** Each letter is one call: vowels look and the rest search, with the letter as the argument. */
function callFor(letter: string, run = "one") {
  return callOf("aeiou".includes(letter) ? "look" : "search", { letter }, { run: { id: run } });
}

/** The first reply that is no allow, with how many came before it. */
async function firstRefusal(steps: Iterable<unknown>, take: (step) => Promise<{ result: string }>) {
  for (const [after, step] of [...steps].entries()) {
    const reply = await take(step);
    if (reply.result !== "allow") return { after, ...reply };
  }
  return undefined;
}

test.each([
  ["aaa", 2, "repeatedCalls", ["look"]],
  ["abcdefghiii", 10, "repeatedCalls", ["look"]],
  ["ababab", 5, "loopRepeats", ["look", "search"]],
  ["xaabaabaab", 9, "loopRepeats", ["look", "look", "search"]],
])("the calls %s trip", async (letters, after, subject, calls) => {
  const { gate } = await gatedTeam(CHECKS);
  expect(await firstRefusal(letters, (letter) => gate(callFor(letter)))).toMatchObject({
    after,
    escalation: { alert: { type: "health", subject, details: { value: 3, calls } } },
  });
});

test.each([
  ["one tool over many records", "bcdfghjklmnp"],
  ["two tools in turn, on new arguments", "abecidofug"],
  ["one retry", "abccdef"],
  ["coming back to a call between others", "abacadafag"],
  ["a second look at the same pair", "ababc"],
])("ordinary work does not: %s", async (_name, letters) => {
  const { gate } = await gatedTeam(CHECKS);
  expect(await firstRefusal(letters, (letter) => gate(callFor(letter)))).toBeUndefined();
});

test("nor does one call in each of many runs, or one key retried", async () => {
  const { gate } = await gatedTeam(CHECKS);
  const retried = callFor("b");
  expect(await firstRefusal("12345", (run) => gate(callFor("a", run)))).toBeUndefined();
  expect(await firstRefusal("12345", () => gate(retried))).toBeUndefined();
});

test("with no limit set, nothing trips", async () => {
  const { gate, end } = await gatedTeam();
  expect(await firstRefusal("aaaaabababab", (letter) => gate(callFor(letter)))).toBeUndefined();
  expect(await firstRefusal("1234567", () => end({ error: "No", confidence: 0 }))).toBeUndefined();
});

test("a denied call made over and over is stuck too", async () => {
  const { gate } = await gatedTeam(CHECKS);
  const results = [];
  for (const _ of "123") results.push((await gate(callOf("wipe"))).result);
  expect(results).toEqual(["deny", "deny", "escalated"]);
});

test("a check rests for its cooldown, counted from the resume", async () => {
  const { gate, decide } = await gatedTeam({ ...CHECKS, cooldownSeconds: 60 });
  const tripped = await firstRefusal("aaa", (letter) => gate(callFor(letter)));
  passTime(600);
  await decide(tripped, RESUME);
  expect(await firstRefusal("aaaaaaaa", (letter) => gate(callFor(letter)))).toBeUndefined();
  passTime(61);
  expect((await gate(callFor("a"))).escalation.alert.details.value).toBe(11);
});

const ENDINGS = {
  ".": { reply: "OK", error: false },
  _: { reply: " \r\n" },
  "0": { reply: [{ type: "text", text: "" }], error: 0 },
  "?": {},
  x: { error: { code: 500 }, reply: "" },
};

test.each([
  ["._0_", 3, "emptyReplies"],
  ["_?_x_", 4, "emptyReplies"],
  ["xxxxx", 4, "errorRate"],
  ["x.x.x.x.x", 8, "errorRate"],
  ["__.__.__", undefined, undefined],
  ["??????", undefined, undefined],
  ["xxxx..........xxxx", undefined, undefined],
  ["x..x..x..x..x..x..", undefined, undefined],
])("runs that end %s trip after %s", async (signs, after, subject) => {
  const { end } = await gatedTeam(CHECKS);
  const refusal = await firstRefusal(signs, (sign) => end(ENDINGS[sign]));
  expect([refusal?.after, refusal?.escalation.alert.subject]).toEqual([after, subject]);
});

test("an end that is sent again counts once", async () => {
  const { end } = await gatedTeam(CHECKS);
  expect(await firstRefusal("12345", () => end({ reply: "" }, "the same"))).toBeUndefined();
});

test("low confidence raises one alert for each pause, and stops nothing unless a person does", async () => {
  const { end, gate, decide } = await gatedTeam({ minConfidence: 0.6 });
  expect((await end({ confidence: 0.6 })).escalation).toBeNull();
  const doubted = await end({ confidence: 0.4, reasoning: "Little progress." }, "a");
  expect(doubted).toMatchObject({
    result: "allow",
    escalation: { alert: { details: { value: 0.4, reasoning: "Little progress." } } },
  });
  await end({ confidence: 0.4 }, "a");
  const { id } = doubted.escalation;
  expect((await end({ confidence: 0.1 })).escalation).toMatchObject({ id, occurrences: 2 });
  expect((await gate(callOf("look"))).result).toBe("allow");
  await decide(doubted, RESUME);
  const again = await end({ confidence: 0.3 });
  expect(again.escalation.id).not.toBe(id);
  await decide(again, STOP);
  expect((await gate(callOf("look"))).result).toBe("deny");
});

test("the trail finds what a search of the whole run finds", () => {
  const calls = fc.string({ unit: fc.constantFrom("a", "b", "c"), maxLength: 40, size: "max" });
  const property = fc.property(calls, (letters) => {
    const trail = [...letters].reduce((so, hash) => withCall(so, { hash, tool: hash }), NO_CALLS);
    const trips = checkCallHistory({ repeatedCalls: 3, loopRepeats: 2 }, trail);
    const patterns = [1, 2, 3, 4, 5, 6, 7, 8]
      .filter((length) => length <= letters.length)
      .map((length) => letters.slice(-length))
      .filter((tail) => tail.length === 1 || new Set(tail).size > 1)
      .filter((tail) => letters.endsWith(tail.repeat(tail.length === 1 ? 3 : 2)));
    expect(trips.map(({ details }) => details.calls.join(""))).toEqual(patterns);
  });
  fc.assert(property, { seed: 6, numRuns: 2000 });
});
