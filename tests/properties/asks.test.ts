import fc from "fast-check";
import { expect, test } from "vitest";
import { serveApi } from "../support/api";
import { createTeam } from "../support/team";

serveApi();

// Each part has a few values that a reviewer would tell apart. A request is one choice of each.
const ASK = {
  shape: ["question", "approval", "question over a call"],
  title: [undefined, "Order 1: 12 EUR", "Order 2: 90,000 EUR"],
  question: ["Refund?", "Delete?"],
  header: [undefined, "Billing"],
  multiSelect: [undefined, true],
  label: ["Yes", "Yes, all"],
  description: [undefined, "Once", "For ever"],
  preview: [undefined, "a\n b", "a\nb"],
  value: [undefined, null, 5, "5"],
  tool: ["refund", "Refund"],
  amount: [5, "5", 5000],
  cwd: [undefined, "/test", "/prod"],
  extra: [undefined, 1, 2],
};
const EVIDENCE = {
  step: [undefined, "order 1"],
  summary: [undefined, "One account", "Another"],
  trigger: [undefined, "A", "B"],
};
const PARTS = { ...ASK, ...EVIDENCE };

function requestOf(parts) {
  const { shape, title, question, header, multiSelect, label, description, preview, value } = parts;
  const { tool, amount, cwd, extra, summary, trigger, step } = parts;
  const options = [{ label, description, preview, value }, "No"];
  const ask = {
    title,
    extra,
    kind: shape === "approval" ? "approval" : "question",
    questions: shape === "approval" ? undefined : [{ question, header, multiSelect, options }],
    action: shape === "question" ? undefined : { tool, arguments: { amount }, context: { cwd } },
  };
  return { ask, evidence: { summary, trigger, run: { id: "run", step } } };
}

const choices = Object.fromEntries(
  Object.entries(PARTS).map(([name, values]) => [name, fc.constantFrom(...values)]),
);
const change = fc.oneof(...Object.keys(PARTS).map((name) => fc.record({ [name]: choices[name] })));
const pairs = fc
  .tuple(fc.record(choices), fc.array(change, { maxLength: 2 }))
  .map(([parts, changes]) => [parts, Object.assign({}, parts, ...changes)].map(requestOf));

test("a key, given or derived, covers two requests only if they look the same", async () => {
  const { agent } = await createTeam();
  const same = (left, right) => JSON.stringify(left) === JSON.stringify(right);
  let count = 0;
  await fc.assert(
    fc.asyncProperty(pairs, async ([first, second]) => {
      const name = `pair-${count++}`;
      async function isShared(naming) {
        const { id } = await agent.raise({ ...first.ask, ...first.evidence, ...naming });
        const again = await agent.post("/escalations", {
          ...second.ask,
          ...second.evidence,
          ...naming,
        });
        return again.body.id === id;
      }
      expect(await isShared({ key: name })).toBe(same(first.ask, second.ask));
      expect(await isShared({ derivedKey: { prefix: name, number: 1 } })).toBe(same(first, second));
    }),
    { seed: 14, numRuns: 250 },
  );
});
