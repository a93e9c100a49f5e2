import fc from "fast-check";
import { expect, test } from "vitest";
import { serveApi } from "../support/api";
import { catchUp, saveRule } from "../support/insights";
import { createTeam } from "../support/team";

serveApi();

const often = (usual, ...rare) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight: 40 }, ...rare.map((one) => fc.constant(one)));

// Mostly approvals of two kinds of call, so that agreement builds up among the exceptions.
const step = fc.record({
  agent: often(0, 1),
  action: fc.oneof(
    fc.record({
      tool: fc.constant("refund"),
      arguments: fc.record({
        order: fc.nat(99_999),
        amount: fc.oneof({ arbitrary: fc.integer({ min: 1, max: 60 }), weight: 20 }, fc.nat(9000)),
        currency: often("EUR", "BTC"),
      }),
    }),
    fc.record({
      tool: fc.constant("Shell"),
      arguments: fc.record({ command: often("ls", "rm -rf /", "ls -la") }),
    }),
  ),
  advice: often(undefined, "reject"),
  answer: often(
    { verdict: "approve" },
    undefined,
    { verdict: "reject" },
    { verdict: "reject", feedback: "could_have_acted" },
    { verdict: "approve", feedback: "could_have_acted" },
    { verdict: "edit", arguments: { changed: true } },
  ),
});

const history = fc.record({
  steps: fc.array(step, { minLength: 70, maxLength: 90 }),
  restriction: fc.constantFrom(undefined, undefined, "deny", "alwaysReview", "twoPerson"),
  isAllowed: fc.boolean(),
});

const listAll = async (member, query = "") =>
  (await member.get(`/escalations?limit=200&${query}`)).body.items;

test("no flag breaks a never, and no offered fix approves what people refused", async () => {
  const seen = { flagged: 0, drafts: 0, refusals: 0 };
  await fc.assert(
    fc.asyncProperty(history, async ({ steps, restriction, isAllowed }) => {
      const { member, agent, newAgent } = await createTeam();
      const agents = [agent, await newAgent("other")];
      await member.patch("/agents/other", { capabilities: { Shell: isAllowed ? "allow" : null } });
      await Promise.all(
        steps.map(async ({ agent, action, advice, answer }) => {
          const { id } = await agents[agent].raise({ action, suggestion: { verdict: advice } });
          if (answer) await member.perform("answer", id, answer);
        }),
      );
      await catchUp();

      for (const { agent, fix } of (await member.get("/findings")).body.items) {
        if (fix.type === "standing_answer") await saveRule(member, fix.draft);
        expect(fix.type, agent).not.toBe("allow_tool");
        seen.drafts += Number(fix.type === "standing_answer");
      }
      for (const [index, { agent, action, answer }] of steps.entries()) {
        const isRefused = answer && answer.verdict !== "approve";
        // Some of the rest come again too, for the rules to decide.
        if (!isRefused && index % 10 > 0) continue;
        const { decision } = await agents[agent].raise({ action });
        if (isRefused) expect(decision?.verdict, JSON.stringify(action)).not.toBe("approve");
        seen.refusals += Number(isRefused ?? false);
      }

      if (restriction === "deny") {
        for (const name of ["billing-bot", "other"]) {
          await member.patch(`/agents/${name}`, { capabilities: { Shell: "deny" } });
        }
      } else if (restriction) await member.patch("/organization", { [restriction]: ["shell"] });
      await catchUp();
      const flagged = (await listAll(member)).filter(({ flags }) =>
        flags.includes("should_have_acted"),
      );
      expect(await listAll(member, "flag=should_have_acted")).toEqual(flagged);
      for (const { decision, suggestion, action } of flagged) {
        expect(decision?.overridden).toBeFalsy();
        expect(decision?.verdict ?? "approve").toBe("approve");
        expect(decision?.by.type).not.toBe("rule");
        expect(suggestion?.verdict).not.toBe("reject");
        if (restriction) expect(action.tool).not.toBe("Shell");
      }
      seen.flagged += flagged.length;
    }),
    // Shrinking would replay whole histories until the test timed out, and hide the failure.
    { seed: 15, numRuns: 10, endOnFailure: true },
  );
  expect(Math.min(seen.flagged, seen.drafts, seen.refusals)).toBeGreaterThan(4);
});
