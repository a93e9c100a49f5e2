import fc from "fast-check";
import { expect, test } from "vitest";
import { bodyOf, stateOf } from "@/components/standing-answers/form-state";
import { askOf, isSameAsk } from "@/lib/escalations/ask";
import { draftRule } from "@/lib/insights/draft-rule";
import { parseInput } from "@/lib/platform/input/parse";
import { readRequest } from "@/lib/raising/read-request";
import { compileDefinition } from "@/lib/standing-answers/active";
import { readDefinition } from "@/lib/standing-answers/definition";
import { compileMatch } from "@/lib/standing-answers/match";
import { overlaps, scopeOfMatch } from "@/lib/standing-answers/overlap";
import { proposeBounds } from "@/lib/standing-answers/propose-bounds";
import { newRuleSchema } from "@/lib/standing-answers/schema";
import { serveApi } from "../support/api";
import { choosing } from "../support/insights";
import { APPROVE } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

const SEED = 20_270_102;

// Each part of a request, with the values that it may take. A reviewer tells any two apart.
const PARTS = {
  isCall: [true, false],
  title: [undefined, "Order 1: 12 EUR", "Order 1: 90,000 EUR", "The backup failed"],
  question: ["Skip it?", "Give $5 on order 7?", "Give $50000 on order 7?", "Give $5 on order 8?"],
  header: [undefined, "Staging", "Production"],
  description: [undefined, "Keeps the data", "Loses the data"],
  preview: [undefined, "ls", "LS"],
  value: [undefined, 1, "1", null],
  other: ["No", "Delete it"],
  hasBoth: [false, true],
  tool: ["refund", "Refund", "charge"],
  order: [1, 2],
  amount: [5, 50_000, -5, "5"],
  extra: [undefined, {}, { force: true }, { force: false }],
  context: [undefined, { cwd: "/srv/test" }, { cwd: "/srv/prod" }],
  unknown: [undefined, "prod"],
};

function requestOf(parts) {
  const { isCall, hasBoth, question, header, description, preview, value } = parts;
  const options = [{ label: "Yes", description, preview, value }, parts.other];
  const values = { order: parts.order, amount: parts.amount, extra: parts.extra };
  const request = {
    kind: isCall ? "approval" : "question",
    title: parts.title,
    questions: !isCall || hasBoth ? [{ question, header, options }] : undefined,
    action:
      isCall || hasBoth
        ? { tool: parts.tool, arguments: values, context: parts.context }
        : undefined,
    database: parts.unknown,
  };
  return JSON.parse(JSON.stringify(request));
}

test("a drafted rule matches its own ask, and no other beyond its free paths", async () => {
  const { member, newAgent } = await createTeam();
  const choices = Object.entries(PARTS).map(([name, values]) => [name, fc.constantFrom(...values)]);
  const anyParts = fc.record(Object.fromEntries(choices));
  const askFor = (parts) => askOf(readRequest(requestOf(parts)));
  for (const [place, sample] of fc.sample(anyParts, { seed: SEED, numRuns: 40 }).entries()) {
    const own = { ...sample, hasBoth: false, unknown: undefined };
    const { id } = await (await newAgent(`agent-${place}`)).raise(requestOf(own));
    await member.perform("answer", id, own.isCall ? APPROVE : choosing("Yes"));
    const { body } = bodyOf(stateOf(await draftRule(member.actor, id)));
    const definition = readDefinition(parseInput(newRuleSchema, JSON.parse(body)));
    const findMismatches = compileDefinition(definition);
    expect(definition.match.free).toEqual(own.isCall ? ["/order"] : undefined);

    const neighbours = Object.entries(PARTS).flatMap(([name, values]) =>
      values.map((value) => ({ ...own, [name]: value })),
    );
    for (const other of [...neighbours, ...fc.sample(anyParts, { seed: place, numRuns: 50 })]) {
      const isSame = isSameAsk(askFor(own), askFor({ ...other, order: own.order }));
      expect(findMismatches(askFor(other))?.length === 0, JSON.stringify([own, other])).toBe(
        isSame,
      );
    }
  }
}, 60_000);

const at = new Date("2027-01-02T12:00:00Z");
const callsOf = (count, valuesFor) =>
  Array.from({ length: count }, (_none, index) => ({ arguments: valuesFor(index), at }));

test("commands and recipients are never freed, and one freak amount sets no limit", () => {
  const calls = callsOf(30, (index) => ({
    command: `Remove file${index}`,
    account_id: `DE${index}`,
    parcel_id: `P-${index}`,
    amount: index === 0 ? 50_000 : 20 + index,
    password: "[hidden: password #0123abcd]",
    ...(index === 1 && { force: false }),
  }));
  expect(proposeBounds(calls)).toMatchObject({
    where: [
      { path: "/command", op: "in" },
      { path: "/account_id", op: "in" },
      { path: "/amount", op: "lte", value: 49 },
      { path: "/force", op: "eq", value: false, optional: true },
    ],
    free: ["/parcel_id"],
    hidden: ["/password"],
    perDay: 60,
    repeatable: false,
  });
  expect(proposeBounds(callsOf(200, () => ({ order: 812 }))).repeatable).toBe(false);
});

const name = fc.constantFrom("order", "amount", "reason", "a/b", "$context");
const scalar = fc.constantFrom(1, 2, -3, "a", "Two words", true, null);
const anyValue = fc.oneof(scalar, fc.array(scalar), fc.dictionary(name, scalar));
const anyCall = fc.record({
  arguments: fc.oneof(fc.dictionary(name, anyValue), anyValue),
  context: fc.constantFrom(undefined, { cwd: "/a" }, { cwd: "/b", user: "root" }),
  at: fc.constant(at),
});
const askOfCall = (call) => askOf({ kind: "approval", action: { tool: "t", ...call } });

test("proposed bounds cover every call that they were drawn from", () => {
  const property = fc.property(fc.array(anyCall, { maxLength: 8 }), (calls) => {
    const { where, free } = proposeBounds(calls);
    const findMismatches = compileMatch({ tool: "t", where, free }, "approve");
    for (const call of calls) expect(findMismatches(askOfCall(call))).toEqual([]);
  });
  fc.assert(property, { seed: SEED, numRuns: 500 });
});

test("two rules that match one call are always found to overlap", () => {
  const path = fc.constantFrom("/a", "/b");
  const number = fc.integer({ min: -1, max: 2 });
  const op = fc.constantFrom("eq", "lt", "lte", "gt", "gte");
  const rule = fc.record({
    tool: fc.constant("t"),
    where: fc.array(fc.record({ path, op, value: number, optional: fc.boolean() }), {
      maxLength: 2,
    }),
    free: fc.subarray(["/a", "/b", "*"]),
  });
  const values = [undefined, -2, -1, 0, 0.5, 1, 2, 3];
  const asks = values.flatMap((a) =>
    values.map((b) => askOfCall({ arguments: JSON.parse(JSON.stringify({ a, b })) })),
  );
  const property = fc.property(rule, rule, (left, right) => {
    const matchers = [compileMatch(left, "approve"), compileMatch(right, "reject")];
    fc.pre(asks.some((ask) => matchers.every((find) => find(ask)?.length === 0)));
    expect(overlaps(scopeOfMatch(left, "approve"), scopeOfMatch(right, "reject"))).toBe(true);
  });
  fc.assert(property, { seed: SEED, numRuns: 300 });
});
