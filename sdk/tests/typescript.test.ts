import { EventEmitter } from "node:events";
import { Webhook } from "standardwebhooks";
import { describe, expect, test, vi } from "vitest";
import { freePort } from "@/lib/server/free-port";
import { serveApi, untilWaiting } from "@/tests/support/api";
import { ExactNumber, Holdpoint, parseJson, stringifyJson, verifyWebhook } from "../typescript/src";
import { claudeOptions } from "../typescript/src/adapters/claude";
import { resumeApprovals } from "../typescript/src/adapters/openai-agents";
import { scriptedHoldpoint } from "../typescript/src/testing";
import { APPROVE, openConsole } from "./support/console";

serveApi();

const REGION = { questions: [{ question: "Which region?", options: ["EU", "US"] }] };
const CHOOSE_EU = { answers: [{ selected: ["EU"] }] };

async function setUp(options = {}) {
  const team = await openConsole();
  const { HOLDPOINT_URL: url, HOLDPOINT_KEY: key } = team.variables;
  const onError = vi.fn();
  const connect = (more = {}) => new Holdpoint({ url, key, onError, ...options, ...more });
  const tool = vi.fn(async (_values) => "refunded");
  return { ...team, connect, holdpoint: connect(), onError, tool };
}

/** Every request arrives, and the first reply to each is lost. */
function losingReplies() {
  const seen = new Set();
  return async (url, request) => {
    const response = await fetch(url, request);
    const name = `${url.pathname} ${request.body}`;
    if (seen.has(name)) return response;
    seen.add(name);
    await response.text();
    throw new TypeError("The connection was reset.");
  };
}

describe("asking", () => {
  test("waits for the answer and acknowledges it", async () => {
    const { holdpoint, answerNext, agent } = await setUp();
    const [reply] = await Promise.all([holdpoint.ask(REGION), answerNext(CHOOSE_EU)]);
    expect(reply.answers).toEqual([{ question: "Which region?", selected: ["EU"], text: null }]);
    expect(reply.message).toContain("Chosen: EU");
    expect(await agent.idsAt("/outcomes")).toEqual([]);
  });

  test("offers questions to a local handler first, and approvals never", async () => {
    const { holdpoint, list } = await setUp();
    const local = await holdpoint.ask(REGION, { first: () => [{ selected: ["US"] }] });
    expect(local).toMatchObject({ answers: [{ selected: ["US"] }], escalation: null });
    const wrong = holdpoint.ask(REGION, { first: () => [{ selected: ["Mars"] }] });
    await expect(wrong).rejects.toThrow('no option "Mars"');
    expect(await list()).toEqual([]);

    const first = vi.fn(() => undefined);
    await holdpoint.ask(REGION, { first, wait: 0 });
    await holdpoint.ask({ action: { tool: "pay", arguments: {} } }, { first, wait: 0.05 });
    expect(first.mock.calls).toEqual([[REGION.questions]]);
    expect(await list("?status=pending")).toHaveLength(2);
  });

  test("an abort leaves it pending, to be withdrawn", async () => {
    const { holdpoint } = await setUp();
    const { id } = await holdpoint.raise(REGION);
    const controller = new AbortController();
    const waiting = holdpoint.wait(id, { signal: controller.signal });
    await untilWaiting(`escalation:${id}`);
    controller.abort();
    await expect(waiting).rejects.toMatchObject({ name: "AbortError" });
    expect((await holdpoint.withdraw(id, "Found it")).status).toBe("withdrawn");
  });

  test("refusals name their cause", async () => {
    const { holdpoint, connect, variables } = await setUp();
    const { id } = await holdpoint.raise({ ...REGION, key: "one" });
    await expect(holdpoint.raise({ title: "Other", key: "one" })).rejects.toMatchObject({
      code: "key_conflict",
      escalation: { id },
    });
    await expect(connect({ key: "wrong" }).ask(REGION)).rejects.toMatchObject({
      code: "unauthenticated",
    });
    const elsewhere = connect({ url: `${variables.HOLDPOINT_URL}/api/v1/docs?` });
    await expect(elsewhere.guidance()).rejects.toMatchObject({ code: "unexpected_reply" });
    expect(() => connect({ key: "" })).toThrow("HOLDPOINT_KEY");
  });
});

test("the outcome loop acknowledges successes, and retries a failure behind the rest", async () => {
  const { holdpoint, decided, agent, onError } = await setUp();
  const ids = [];
  for (let count = 0; count < 52; count++) ids.push((await decided(REGION, CHOOSE_EU)).id);
  // More than a page of them fail, ahead of the one that does not.
  const last = ids.at(-1);
  let isBroken = true;
  const controller = new AbortController();
  const loop = holdpoint.onOutcome(
    ({ id }) => {
      if (isBroken && id !== last) throw new Error("Not now");
    },
    { signal: controller.signal },
  );
  const owed = () => agent.idsAt("/outcomes?limit=200");
  await expect.poll(owed, { timeout: 30_000 }).toEqual(ids.slice(0, -1));
  expect(onError).toHaveBeenCalledWith(new Error("Not now"));
  isBroken = false;
  await expect.poll(owed, { timeout: 60_000 }).toEqual([]);
  controller.abort();
  await loop;
});

test("an outcome comes again if its handler fails after running the call", async () => {
  const { holdpoint, tool, answerNext, agent } = await setUp();
  await holdpoint.gated("refund", tool, { wait: 0 })({});
  await answerNext(APPROVE);
  const statuses = [];
  const controller = new AbortController();
  await holdpoint.onOutcome(
    async (escalation) => {
      statuses.push((await holdpoint.execute(escalation, tool)).status);
      if (statuses.length === 1) throw new Error("The run could not be resumed");
      controller.abort();
    },
    { signal: controller.signal },
  );
  expect(statuses).toEqual(["ran", "refused"]);
  expect(await agent.idsAt("/outcomes")).toEqual([]);
}, 20_000);

describe("a gated tool", () => {
  test("refuses arguments that the reviewer would not see in full", async () => {
    const { holdpoint, tool, list } = await setUp();
    const remove = holdpoint.gated("remove", tool, { wait: 0 });
    await expect(remove({ ids: new Set([1]) })).rejects.toThrow('"ids" is an instance of Set');
    const unshown = [
      new Map([["to", "x"]]),
      /all/,
      new Error("all"),
      new URLSearchParams("all=1"),
      new Date(Number.NaN),
      Object.create({ all: true }),
      { [Symbol("all")]: true },
      [undefined],
      () => "all",
    ];
    for (const value of unshown) {
      await expect(remove({ nested: [{ value }] })).rejects.toThrow("JSON cannot show");
      const action = { tool: "remove", arguments: value };
      await expect(holdpoint.raise({ action })).rejects.toThrow("JSON cannot show");
    }
    expect(await list()).toEqual([]);
    const shown = { at: new Date(0), id: 1n, fee: new ExactNumber("0.10"), note: undefined };
    expect((await remove(shown)).status).toBe("pending");
  });

  test("does not get a Set that replaced an empty object during the wait", async () => {
    const { holdpoint, tool, pending, answerNext } = await setUp();
    const values = { ids: {} };
    const calling = holdpoint.gated("remove", tool)(values);
    await pending();
    values.ids = new Set([1]);
    await Promise.all([calling, answerNext(APPROVE)]);
    expect(tool.mock.calls).toStrictEqual([[{ ids: {} }]]);
  });

  test("runs once with the edited arguments, though every reply is lost once", async () => {
    const { holdpoint, tool, answerNext, list } = await setUp({ fetch: losingReplies() });
    const edit = { verdict: "edit", arguments: { amount: 45 }, note: "Half" };
    const [outcome] = await Promise.all([
      holdpoint.gated("refund", tool)({ amount: 90 }),
      answerNext(edit),
    ]);
    expect(tool.mock.calls).toEqual([[{ amount: 45 }]]);
    expect(outcome).toMatchObject({ status: "ran", value: "refunded" });
    expect(outcome.message).toMatch(/{"amount":45}.*Half/s);
    expect(await list()).toMatchObject([
      { result: { status: "succeeded", detail: "refunded" }, acknowledgedAt: expect.any(String) },
    ]);
  });

  test("runs what was approved, not what its arguments became during the wait", async () => {
    const { holdpoint, tool, pending, answerNext } = await setUp();
    const values = { amount: 9 };
    const calling = holdpoint.gated("refund", tool)(values);
    await pending();
    values.amount = 9000;
    await Promise.all([calling, answerNext(APPROVE)]);
    expect(tool.mock.calls).toEqual([[{ amount: 9 }]]);
  });

  test("runs in one of two workers", async () => {
    const { connect, tool, answerNext } = await setUp();
    const work = () => connect().gated("refund", tool)({}, { key: "order-812/refund" });
    const [left, right] = await Promise.all([work(), work(), answerNext(APPROVE)]);
    expect([left.status, right.status].sort()).toEqual(["ran", "refused"]);
    expect(tool).toHaveBeenCalledOnce();
  });

  test("does not run if denied, rejected, stale, or the console is away", async () => {
    const { holdpoint, connect, tool, configure, answerNext } = await setUp();
    await configure({ capabilities: { wipe: "deny" } });
    expect((await holdpoint.gated("wipe", tool)({})).status).toBe("refused");

    const details = () => ({ preconditions: ["Not yet refunded"] });
    const refund = holdpoint.gated("refund", tool, { details, recheck: () => false });
    const [rejected] = await Promise.all([
      refund({}),
      answerNext({ verdict: "reject", note: "No" }),
    ]);
    expect(rejected).toMatchObject({
      status: "refused",
      message: expect.stringContaining("note: No"),
    });
    const [stale] = await Promise.all([refund({}), answerNext(APPROVE)]);
    expect(stale).toMatchObject({ status: "refused", escalation: { result: { status: "stale" } } });
    await expect(holdpoint.gated("refund", tool, { details })({})).rejects.toThrow("recheck");

    const away = connect({ url: `http://127.0.0.1:${await freePort()}`, patience: 0.3 });
    await expect(away.gated("refund", tool)({})).rejects.toMatchObject({ code: "unreachable" });
    expect(tool).not.toHaveBeenCalled();
  });

  test("reports a throw as failed, and passes it on", async () => {
    const { holdpoint, answerNext, list } = await setUp();
    const failing = holdpoint.gated("refund", () => Promise.reject(new Error("Card expired")));
    await Promise.all([expect(failing({})).rejects.toThrow("Card expired"), answerNext(APPROVE)]);
    expect(await list()).toMatchObject([{ result: { status: "failed", detail: "Card expired" } }]);
  });

  test("can be left pending, for a later process to run from its outcome", async () => {
    const { holdpoint, connect, tool, answerNext } = await setUp();
    const { status, escalation } = await holdpoint.gated("refund", tool, { wait: 0 })({
      amount: 9,
    });
    expect(status).toBe("pending");
    await answerNext(APPROVE);
    const decided = await connect().wait(escalation.id);
    expect((await connect().execute(decided, tool)).status).toBe("ran");
    expect((await connect().execute(decided, tool)).message).toContain("already ran");
    expect(tool.mock.calls).toEqual([[{ amount: 9 }]]);
  });

  test("waits out a suspension, before the gate and before redeeming", async () => {
    const { holdpoint, tool, configure, answerNext, pending, answer, member } = await setUp();
    await configure({ capabilities: { look: "allow" }, limits: { toolCallsPerDay: 1 } });
    const look = holdpoint.gated("look", tool);
    await look({ page: 1 });
    await Promise.all([look({ page: 2 }), answerNext({ verdict: "resume", limit: 10 })]);
    expect(tool).toHaveBeenCalledTimes(2);

    const calling = holdpoint.gated("refund", tool)({});
    const [approval] = await pending();
    await member.post("/agents/billing-bot/suspend");
    await answer(approval.id, APPROVE);
    await untilWaiting(`escalation:${(await pending())[0].id}`);
    expect(tool).toHaveBeenCalledTimes(2);
    await member.post("/agents/billing-bot/resume");
    expect((await calling).status).toBe("ran");
  });
});

describe("an adapter", () => {
  function stateWith(...names: string[]) {
    const agent = new EventEmitter();
    const items = names.map((name) => ({
      name,
      agent,
      arguments: "{}",
      rawItem: { callId: name },
    }));
    return { getInterruptions: () => items, approve: vi.fn(), reject: vi.fn() };
  }
  const options = { run: "ticket", resume: async () => ({ newItems: [] }) };

  test("refuses an allowed call if the agent was stopped while another waited", async () => {
    const { holdpoint, configure, pending, stop, answer } = await setUp();
    await configure({ capabilities: { send: "allow" } });
    const state = stateWith("send", "pay");
    const resuming = resumeApprovals(holdpoint, state, options);
    const [{ id }] = await pending();
    await untilWaiting(`escalation:${id}`);
    await stop();
    await answer(id, APPROVE);
    await resuming;
    expect(state.approve).not.toHaveBeenCalled();
    expect(state.reject).toHaveBeenCalledTimes(2);
  });

  test("counts an allowed call once for each time that the model repeats its id", async () => {
    const { holdpoint, configure, answerNext } = await setUp();
    await configure({ capabilities: { send: "allow" }, limits: { toolCallsPerRun: 2 } });
    const state = stateWith("send");
    const resume = () => resumeApprovals(holdpoint, state, options);
    await resume();
    await resume();
    const third = resume();
    await Promise.race([third, answerNext({ verdict: "stop" })]);
    await third;
    expect(state.approve).toHaveBeenCalledTimes(2);
  });

  test("reports Claude's result, though the call was retried while it ran", async () => {
    const { holdpoint, answerNext, list } = await setUp();
    const { canUseTool, hooks } = claudeOptions(holdpoint, { run: "session" });
    const input = { command: "ls" };
    const permit = (toolUseID: string) => canUseTool("Bash", input, { toolUseID });
    expect((await permit("before any hook")).message).toContain("its folder is unknown");
    await hooks.PreToolUse[0].hooks[0]({ cwd: "/srv" });
    await Promise.all([permit("first"), answerNext(APPROVE)]);
    expect((await permit("retry")).behavior).toBe("deny");
    await hooks.PostToolUse[0].hooks[0]({
      hook_event_name: "PostToolUse",
      tool_name: "Bash",
      tool_use_id: "first",
      tool_response: "ledger",
    });
    expect(await list()).toMatchObject([{ result: { status: "succeeded", detail: "ledger" } }]);
  });
});

describe("a run", () => {
  test("resumes parallel calls that a suspension held", async () => {
    const { connect, tool, configure, member } = await setUp();
    await configure({ capabilities: { look: "allow" } });
    const send = vi.fn(fetch);
    const holdpoint = connect({ fetch: send });
    const waits = () => send.mock.calls.filter(([url]) => url.searchParams.has("wait"));
    const look = holdpoint.gated("look", tool);
    const outcomes = await holdpoint.run("ticket", async () => {
      await member.post("/agents/billing-bot/suspend");
      const looking = Promise.all([look({ page: 1 }), look({ page: 2 })]);
      await expect.poll(waits, { timeout: 30_000 }).toHaveLength(2);
      await member.post("/agents/billing-bot/resume");
      return looking;
    });
    expect(outcomes).toMatchObject([{ status: "ran" }, { status: "ran" }]);
  });

  test("counts each of several identical calls made at once", async () => {
    const { holdpoint, tool, configure } = await setUp();
    await configure({ capabilities: { pay: "allow" }, limits: { toolCallsPerRun: 2 } });
    const pay = holdpoint.gated("pay", tool, { wait: 0 });
    await holdpoint.run("ticket", () => Promise.all([1, 2, 3, 4].map(() => pay({ amount: 9 }))));
    expect(tool).toHaveBeenCalledTimes(2);
  });

  test("sends one request for each raise, and a repeat finds its escalation", async () => {
    const { connect, list } = await setUp();
    const send = vi.fn(fetch);
    const holdpoint = connect({ fetch: send });
    await holdpoint.run("ticket", async () => {
      send.mockClear();
      for (const title of "abcdeb") await holdpoint.raise({ title });
      expect(send).toHaveBeenCalledTimes(6);
    });
    expect(await list()).toHaveLength(5);
  });

  test("finds its decisions after a restart, in any order, and repeats nothing", async () => {
    const { connect, tool, pending, answer, list } = await setUp();
    function attempt(orders: number[]) {
      const holdpoint = connect();
      const refund = holdpoint.gated("refund", tool, { wait: 0 });
      return holdpoint.run({ id: "ticket", goal: "Settle it" }, async () => {
        const statuses = [];
        for (const order of orders) statuses.push((await refund({ order })).status);
        return statuses;
      });
    }
    expect(await attempt([812, 813])).toEqual(["pending", "pending"]);
    for (const { id } of await pending(2)) await answer(id, APPROVE);
    expect(await attempt([813, 812])).toEqual(["ran", "ran"]);
    // Only a second refund of one order is a new call.
    expect(await attempt([812, 813, 812])).toEqual(["refused", "refused", "pending"]);
    expect(tool).toHaveBeenCalledTimes(2);
    expect(await list()).toMatchObject(Array(3).fill({ goal: "Settle it", run: { id: "ticket" } }));
  });

  test("reports its end, and does not start once the agent is stopped", async () => {
    const { holdpoint, configure, list, answer, tool } = await setUp();
    await configure({ limits: { runsPerDay: 1, minConfidence: 0.5 } });
    await holdpoint.run("one", (end) => Object.assign(end, { confidence: 0.2, reasoning: "Lost" }));
    expect(await list()).toMatchObject([{ alert: { details: { reasoning: "Lost" } } }]);
    const refused = expect(holdpoint.run("two", tool)).rejects.toMatchObject({ code: "denied" });
    await expect.poll(list, { timeout: 30_000 }).toHaveLength(2);
    await answer((await list())[1].id, { verdict: "stop" });
    await refused;
    expect(tool).not.toHaveBeenCalled();
  });
});

describe("numbers", () => {
  const TEXT = '{"order":2512292042121000001,"fee":0.10,"rate":0.1234567890123456789,"count":3}';

  test("keep their digits on the way in, through an edit, and into the tool", async () => {
    const { holdpoint, connect, tool, member, pending, answer } = await setUp();
    const values = parseJson(TEXT, true);
    expect(values).toMatchObject({ order: 2512292042121000001n, fee: new ExactNumber("0.10") });
    const calling = holdpoint.gated("pay", tool)(values);
    const [{ id }] = await pending();
    expect((await member.get(`/escalations/${id}`)).text).toContain(TEXT);
    await answer(id, `{"verdict": "edit", "arguments": ${TEXT.replace(":3", ":4")}}`);
    await calling;
    const rate = new ExactNumber("0.1234567890123456789");
    expect(tool.mock.calls).toEqual([[{ order: 2512292042121000001n, fee: 0.1, rate, count: 4 }]]);
    const { action } = await connect({ exactNumbers: true }).wait(id);
    expect(stringifyJson(action.arguments)).toBe(TEXT);
  });

  test("any JSON text survives, and what JSON cannot hold is refused", () => {
    const texts = [
      '[-0,1e400,1E2,1e-400,"0.10","\\"1.0\\\\",2.50]',
      '{"__proto__":1.0,"a":"\\ud800"}',
      "1.0",
    ];
    for (const text of texts) expect(stringifyJson(parseJson(text, true))).toBe(text);
    const long = JSON.stringify(['"1.0'.repeat(200_000)]);
    expect(stringifyJson(parseJson(long))).toBe(long);
    for (const text of ["[01]", "[1.]", "{1.0:2}"])
      expect(() => parseJson(text, true), text).toThrow();
    expect(() => stringifyJson({ amount: Number.NaN })).toThrow('"amount" is NaN');
  });
});

test("guidance is ready for a prompt", async () => {
  const { holdpoint, member } = await setUp();
  await member.post("/standing-answers", { instruction: "Prefer the EU." });
  expect((await holdpoint.guidance()).text).toContain("Prefer the EU.");
});

test("a webhook is verified against its secret", () => {
  const secret = `whsec_${btoa("a secret for this test")}`;
  const body = '{"type":"escalation.decided","data":{"id":"one"}}';
  const at = new Date();
  const headers = {
    "Webhook-Id": "message",
    "Webhook-Timestamp": String(Math.floor(at.getTime() / 1000)),
    "Webhook-Signature": new Webhook(secret).sign("message", at, body),
  };
  expect(verifyWebhook(secret, body, headers).data.id).toBe("one");
  expect(verifyWebhook(secret, Buffer.from(body), new Headers(headers)).data.id).toBe("one");
  expect(() => verifyWebhook(secret, body.replace("one", "two"), headers)).toThrow("signature");
  expect(() => verifyWebhook(secret, body, {})).toThrow("headers");
});

test("a script answers in an author's tests, without a server", async () => {
  const holdpoint = scriptedHoldpoint(({ action }) => {
    if (!action) return CHOOSE_EU;
    return action.arguments.amount > 50 ? { verdict: "reject", note: "Too much" } : APPROVE;
  });
  const tool = vi.fn();
  const refund = holdpoint.gated("refund", tool);
  await holdpoint.run("ticket", async () => {
    expect((await holdpoint.ask(REGION)).answers[0].selected).toEqual(["EU"]);
    expect((await refund({ amount: 90 })).message).toContain("Too much");
    for (let time = 0; time < 2; time++) await refund({ amount: 9 }, { key: "once" });
  });
  expect(tool.mock.calls).toEqual([[{ amount: 9 }]]);
  expect(holdpoint.escalations.at(-1).result.status).toBe("succeeded");
  const other = holdpoint.ask({ questions: [{ question: "Size?", options: ["S", "L"] }] });
  await expect(other).rejects.toThrow('no option "EU"');
});
