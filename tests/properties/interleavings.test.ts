import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { config } from "@/lib/platform/config";
import { inSeconds, passTime, serveApi } from "../support/api";
import { query } from "../support/database";
import { APPROVAL } from "../support/requests";
import { createTeam } from "../support/team";
import { SEED } from "./json-text";

serveApi();

// A scenario is a few waves of requests about one key. Those in a wave race. The model is
// sequential, so some order of the wave must explain every reply, and what is stored after it.

const VERBS = [
  "raise",
  "approve",
  "approve",
  "reject",
  "withdraw",
  "expire",
  "supersede",
  "redeem",
  "redeem",
];
const DEADLINE_SECONDS = 3600;
const NEW = { status: "pending", verdict: null, redeemed: false, superseded: false };

/** The HTTP status that a verb gets in this state, and the state that it leaves. */
function step(state, verb) {
  const isPending = state.status === "pending";
  switch (verb) {
    case "raise":
      return [200, state];
    case "expire":
      return [200, isPending && state.hasDeadline ? { ...state, status: "expired" } : state];
    case "approve":
    case "reject":
      return isPending ? [200, { ...state, status: "decided", verdict: verb }] : [409, state];
    case "withdraw":
      return isPending || state.status === "withdrawn"
        ? [200, { ...state, status: "withdrawn" }]
        : [409, state];
    case "redeem":
      return state.verdict === "approve" && !state.redeemed && !state.superseded
        ? [200, { ...state, redeemed: true }]
        : [409, state];
    case "supersede":
      if (state.superseded) return [200, state];
      if (state.redeemed) return [409, state];
      return [201, { ...state, superseded: true, status: isPending ? "withdrawn" : state.status }];
  }
}

/** Every state that some order of these replies can end in. */
function explanations(state, replies) {
  if (replies.length === 0) return [state];
  return replies.flatMap(({ verb, status }, index) => {
    const [expected, next] = step(state, verb);
    return expected === status ? explanations(next, replies.toSpliced(index, 1)) : [];
  });
}

function send({ agent, member }, verb, id, request) {
  switch (verb) {
    case "raise":
      return agent.post("/escalations", request);
    case "supersede":
      return agent.post("/escalations", { ...request, supersedes: id });
    case "withdraw":
      return agent.attempt("withdraw", id);
    case "redeem":
      return agent.attempt("redeem", id, { holder: randomUUID() });
    case "expire":
      passTime(DEADLINE_SECONDS);
      return agent.get(`/escalations/${id}`);
    default:
      return member.attempt("answer", id, { verdict: verb });
  }
}

async function race(team, wave, id, request) {
  return Promise.all(
    wave.map(async ([verb, lateMs]) => {
      if (lateMs > 0) await sleep(lateMs);
      return { verb, status: (await send(team, verb, id, request)).status };
    }),
  );
}

test("racing requests act as if in some order: never two decisions or two redemptions", async () => {
  const team = await createTeam();
  const wave = fc.array(fc.tuple(fc.constantFrom(...VERBS), fc.nat(3)), {
    minLength: 2,
    maxLength: 5,
  });
  const holds = fc.asyncProperty(fc.array(wave, { minLength: 2, maxLength: 4 }), async (waves) => {
    const request = { ...APPROVAL, key: randomUUID() };
    let { id } = await team.agent.raise({ ...request, expiresAt: inSeconds(DEADLINE_SECONDS) });
    let state = { ...NEW, hasDeadline: true };
    for (const requests of waves) {
      const replies = await race(team, requests, id, request);
      const { status, decision, redeemedAt, supersededBy } = await team.member.read(id);
      const stored = {
        status,
        verdict: decision?.verdict ?? null,
        redeemed: !!redeemedAt,
        superseded: !!supersededBy,
      };
      expect(explanations(state, replies), JSON.stringify(replies)).toContainEqual({
        ...state,
        ...stored,
      });
      state = supersededBy ? NEW : { ...state, ...stored };
      id = supersededBy ?? id;
    }
    expect((await team.agent.raise(request)).id).toBe(id);
  });
  await fc.assert(holds, { seed: SEED, numRuns: 120, endOnFailure: true });

  const counts = await query(
    config().databaseUrl,
    `SELECT event, max(times)::int AS most FROM (
      SELECT event, count(*) AS times FROM "HistoryEntry"
      WHERE event IN ('decided', 'expired', 'redeemed', 'superseded', 'withdrawn') GROUP BY event, "escalationId"
    ) counted GROUP BY event`,
  );
  expect(counts.map(({ most }) => most)).toEqual([1, 1, 1, 1, 1]);
});
