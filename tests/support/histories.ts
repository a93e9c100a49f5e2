import fc from "fast-check";
import { vi } from "vitest";
import { answerEscalation } from "@/lib/answering/answer";
import { setClock } from "@/lib/platform/clock";
import { asking, catchUp, choosing, saveRule } from "./insights";
import { createTeam } from "./team";

export const MINUTE_MS = 60_000;

const TARGET_MINUTES = { high: 15, normal: 240, low: 1440 };

/** Each way a story can end: what is asked, what is answered, and how that overrides the agent. */
const ENDINGS = [
  { kind: "approval", body: { verdict: "approve", note: "Fine" }, way: false },
  { kind: "approval", body: { verdict: "reject" }, way: "rejection" },
  { kind: "approval", body: { verdict: "edit", arguments: { order: -1 } }, way: "edit" },
  { kind: "approval", body: { verdict: "return", note: "Which order?" } },
  { kind: "approval", status: "decided", tool: "ruled" },
  { kind: "approval", status: "expired" },
  { kind: "approval", status: "pending" },
  { kind: "question", body: choosing("Yes"), way: false },
  { kind: "question", body: choosing("No"), way: "other_option" },
  { kind: "question", body: { answers: [{ text: "Ask legal" }] }, way: "own_words" },
  { kind: "question", body: { ...choosing("Yes"), assumptionWrong: true }, way: "assumption" },
  { kind: "question", status: "withdrawn" },
  { kind: "blocker", body: { note: "Carry on" } },
  { kind: "blocker", status: "pending" },
  { kind: "record", status: "recorded" },
];

// Mostly on the quarter hour, where steps, ages and targets have their edges.
const minutes = (most: number) =>
  fc
    .tuple(fc.noBias(fc.nat(most / 15)), fc.constantFrom(0, 0, 0, 1, 14))
    .map(([quarters, extra]) => quarters * 15 + extra);

const story = fc.record({
  ending: fc.constantFrom(...ENDINGS),
  raisedAfter: fc
    .tuple(fc.constantFrom(-1, 1), fc.oneof(minutes(240), minutes(2880), minutes(200_010)))
    .map(([sign, distance]) => sign * distance),
  waited: fc.oneof(fc.constantFrom(14, 239, 1439), minutes(60), minutes(6000)),
  agent: fc.constantFrom("billing-bot", "travel-bot"),
  reviewer: fc.constantFrom("Ada", "Grace"),
  test: fc.constantFrom(true, ...Array(7).fill(false)),
  urgency: fc.constantFrom("high", "normal", "low"),
  gap: fc.constantFrom("authority", "information", undefined),
  tool: fc.constantFrom("refund", "cancel"),
  subject: fc.constantFrom("Ship it?", "Wrap it?"),
  labels: fc.constantFrom({}, { team: "eu" }, { team: "r&d + ops", tier: "gold" }),
  confidence: fc.constantFrom(undefined, 0, 0.5, 0.79, 0.8, 0.9, 1),
  reviewMs: fc.constantFrom(undefined, 0, 2999, 3000, 10_000, 45_000, 120_000),
  pickedUp: fc.boolean(),
});

export const histories = fc.array(fc.noBias(story), { minLength: 35, maxLength: 45 });

export function stopClockAt(time: number): void {
  vi.setSystemTime(time);
  setClock(new Date(time));
}

/** What should be true of a story's escalation, worked out without the server. */
function factsOf({ ending, raisedAfter, waited, ...given }, middle: number) {
  const { kind, body, way, status = "decided", tool = given.tool } = ending;
  const raisedAt = middle + raisedAfter * MINUTE_MS;
  const isRuled = tool === "ruled";
  const wait = isRuled || kind === "record" ? 0 : (waited + 1) * MINUTE_MS;
  return {
    ...given,
    kind,
    body,
    way,
    status,
    isRuled,
    isHuman: body !== undefined && body.verdict !== "return",
    tool: kind === "approval" ? tool : undefined,
    gap: given.gap ?? (kind === "approval" ? "authority" : undefined),
    pickedUp: given.pickedUp || isRuled,
    raisedAt,
    dueAt: raisedAt + TARGET_MINUTES[given.urgency] * MINUTE_MS,
    closedAt: status === "pending" ? Number.POSITIVE_INFINITY : raisedAt + wait,
  };
}

function requestOf({ kind, tool, subject, confidence, urgency, gap, labels, status, closedAt }) {
  const ask = {
    approval: { action: { tool, arguments: { order: 1 } }, suggestion: { confidence } },
    question: { ...asking(subject), suggestion: { ...choosing("Yes"), confidence } },
  }[kind] ?? { title: subject };
  const expiresAt = status === "expired" ? new Date(closedAt) : undefined;
  return { kind, ...ask, urgency, gap, labels, expiresAt };
}

/** Lives through the stories around the instant `middle`, in a new organization. */
export async function play(stories, middle: number) {
  const team = await createTeam();
  const reviewers = { Ada: team.member, Grace: await team.newMember("operator", "Grace") };
  const agents = {};
  for (const name of ["billing-bot", "travel-bot"]) {
    for (const test of [false, true]) agents[name + test] = await team.newAgent(name, { test });
  }
  await saveRule(team.member, {
    match: { tool: "ruled", free: ["*"] },
    answer: { verdict: "approve" },
    repeatable: true,
  });

  async function raise(one) {
    const agent = agents[one.agent + one.test];
    one.id = (await agent.raise(requestOf(one))).id;
  }

  async function close({ id, body, status, reviewer, reviewMs, pickedUp, agent, test }) {
    if (body) await answerEscalation(reviewers[reviewer].actor, id, body, { reviewMs });
    if (status === "withdrawn") await agents[agent + test].perform("withdraw", id, {});
    if (status === "expired") await team.member.read(id);
    if (status === "decided" && pickedUp) await agents[agent + test].perform("ack", id);
  }

  const facts = stories.map((one) => factsOf(one, middle));
  const events = [
    ...facts.map((one) => ({ at: one.raisedAt, run: () => raise(one) })),
    ...facts.map((one) => ({ at: one.closedAt, run: () => close(one) })),
  ].filter(({ at }) => Number.isFinite(at));
  for (const { at, run } of events.toSorted((left, right) => left.at - right.at)) {
    stopClockAt(at);
    await run();
  }
  await catchUp();
  return { member: team.member, facts: facts.filter(({ test }) => !test) };
}
