import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { db } from "@/lib/platform/db";
import { freePort } from "@/lib/server/free-port";
import { root } from "@/scripts/run.mjs";
import { serveApi, untilWaiting } from "@/tests/support/api";
import { APPROVE, emptyFolder, openConsole } from "./support/console";
import { connect, GENERATIONS, listenOnLoopback, serverWithSession } from "./support/mcp";
import { start, typescriptCommand } from "./support/program";

serveApi();

const GATE = [process.execPath, join(root, "bin/holdpoint.mjs"), "mcp-gate"];
const FILESYSTEM = join(root, "sdk/node_modules/.bin/mcp-server-filesystem");
const SHOP = typescriptCommand("sdk/tests/support/shop-server.ts");

async function shopOnHttp(): Promise<string[]> {
  const port = await freePort();
  await start([...SHOP, String(port)]).printed("Listening");
  return ["--header", "Authorization: Bearer shop", `http://127.0.0.1:${port}/mcp`];
}

describe.each(GENERATIONS)("$name", (generation) => {
  function open([command, ...args]: string[], env = {}) {
    const transport = new generation.Stdio({ command, args, env, stderr: "ignore" });
    return connect(generation, transport, { elicitation: { form: {} } });
  }

  async function files(...options: string[]) {
    const team = await openConsole();
    const folder = await emptyFolder();
    const path = join(folder, "note");
    const gate = (variables = team.variables) =>
      open([...GATE, ...options, FILESYSTEM, folder], variables);
    return { ...team, folder, path, gate, write: { path, content: "Hello" } };
  }

  test("the reference file server's tools are listed, and allowed ones pass untouched", async () => {
    const { gate, folder, path, write, configure, agent, list } = await files("--prefix", "files.");
    await configure({
      capabilities: { "files.list_directory": "allow", "files.write_file": "deny" },
    });
    const [gated, direct] = await Promise.all([gate(), open([FILESYSTEM, folder])]);
    const { tools } = await gated.client.listTools();
    const withoutRoom = (name, value) => (name === "holdpoint_review" ? undefined : value);
    expect(JSON.parse(JSON.stringify(tools, withoutRoom))).toEqual(
      (await direct.client.listTools()).tools,
    );
    const noted = () =>
      db().tool.count({ where: { agentId: agent.actor.id, name: { startsWith: "files." } } });
    await expect.poll(noted, { timeout: 30_000 }).toBe(tools.length);

    const look = ["list_directory", { path: folder }];
    expect(await gated.call(...look)).toEqual(await direct.call(...look));
    expect(await gated.call("write_file", write)).toMatchObject({ isError: true });
    expect(existsSync(path)).toBe(false);
    expect(await list()).toMatchObject([{ kind: "record" }]);
  });

  test("a call whose client has gone never runs, and the retry picks up its approval", async () => {
    const { gate, path, write, pending, answer, answerNext, member, list } = await files();
    const first = await gate();
    const controller = new AbortController();
    const cancelled = first
      .call("write_file", write, { signal: controller.signal })
      .catch(() => "gone");
    const [{ id }] = await pending();
    await untilWaiting(`escalation:${id}`);
    controller.abort();
    expect(await cancelled).toBe("gone");
    await untilWaiting(`escalation:${id}`, false);

    const closed = first.call("write_file", write).catch(() => "gone");
    await untilWaiting(`escalation:${id}`);
    await first.client.close();
    expect(await closed).toBe("gone");
    await untilWaiting(`escalation:${id}`, false);
    await answer(id, APPROVE);

    const second = await gate();
    expect(existsSync(path)).toBe(false);
    expect((await second.call("write_file", { content: "Hello", path })).isError).toBeFalsy();
    expect(readFileSync(path, "utf8")).toBe("Hello");
    expect(await list()).toHaveLength(1);
    await expect
      .poll(async () => (await member.read(id)).result?.status, { timeout: 30_000 })
      .toBe("succeeded");

    rmSync(path);
    const [again] = await Promise.all([
      second.call("write_file", write),
      answerNext({ verdict: "reject", note: "Enough" }),
    ]);
    expect(again).toMatchObject({ isError: true, text: expect.stringContaining("Enough") });
    expect(existsSync(path)).toBe(false);
  });

  test("a wait that ends says so, and nothing runs while the console is away", async () => {
    const { gate, path, write, answerNext, variables } = await files("--wait", "0");
    const away = await gate({
      ...variables,
      HOLDPOINT_URL: `http://127.0.0.1:${await freePort()}`,
    });
    expect((await away.call("write_file", write)).text).toContain("cannot be reached");
    const { call, client } = await gate();
    await client.listTools();
    for (let time = 0; time < 2; time++) {
      expect((await call("write_file", write)).text).toContain("the same call again");
    }
    await answerNext({ verdict: "edit", arguments: { path, content: "Goodbye" } });
    expect(existsSync(path)).toBe(false);
    // The client checks this against the tool's output schema, which allows no other fields.
    const { structuredContent } = await call("write_file", write);
    expect(structuredContent.holdpoint_review).toMatch(/edited the call.*Goodbye/);
    expect(readFileSync(path, "utf8")).toBe("Goodbye");
  });

  test("a server that forgets its session gets one new one, and each call once", async () => {
    const { variables, configure } = await openConsole();
    await configure({ capabilities: { count: "allow" } });
    let count = 0;
    const upstream = await serverWithSession((server) =>
      server.registerTool("count", {}, () => ({ content: [{ type: "text", text: `${++count}` }] })),
    );
    const { call } = await open([...GATE, upstream.url], variables);
    await call("count");
    await upstream.restart();
    const replies = await Promise.all([call("count"), call("count")]);
    expect(replies.map(({ text }) => text).sort()).toEqual(["2", "3"]);
  });

  test("in front of a 2025 server with a session: calls, and what it sends unasked", async () => {
    const { variables, answerNext } = await openConsole();
    const upstream = await serverWithSession();
    const { client, call } = await open([...GATE, upstream.url], variables);
    const [reply] = await Promise.all([call("greet"), answerNext(APPROVE)]);
    expect(reply.text).toBe("Hello");
    const heard = [];
    client.fallbackNotificationHandler = async ({ method }) => heard.push(method);
    await expect
      .poll(() => upstream.announce().then(() => heard), { timeout: 30_000 })
      .toContain("notifications/tools/list_changed");
    await client.close();
    await expect.poll(upstream.hasEnded, { timeout: 30_000 }).toBe(true);
  });

  test.each([
    { upstream: "a command", server: async () => SHOP },
    { upstream: "a URL", server: shopOnHttp },
  ])(
    "in front of $upstream: edits, failures, progress, resources and input",
    async ({ upstream, server }) => {
      const { variables, configure, answerNext, pending, member, list } = await openConsole();
      await configure({ capabilities: { ledger: "allow" } });
      const { client, call } = await open([...GATE, ...(await server())], variables);
      if (generation.name === "SDK 2") expect(client.getProtocolEra()).toBe("modern");
      await client.listTools();
      expect((await client.readResource({ uri: "shop://policy" })).contents[0].text).toBe(
        "Thirty days",
      );

      const refunding = call("refund", { amount: 90, region: "Zürich" });
      const misfit = { verdict: "edit", arguments: { amount: "half" } };
      expect((await member.attempt("answer", (await pending())[0].id, misfit)).status).toBe(422);
      await answerNext({ verdict: "edit", arguments: { amount: 45, region: "Genève" } });
      expect((await refunding).text).toMatch(/Refunded.*Ada edited the call/s);
      expect(JSON.parse((await call("ledger")).text)).toEqual({
        refunds: [{ amount: 45, region: "Genève" }],
      });
      await Promise.all([call("refund", { amount: -1 }), answerNext(APPROVE)]);

      const controller = new AbortController();
      const watched = call(
        "ledger",
        {},
        { signal: controller.signal, onprogress: () => controller.abort("Seen") },
      );
      await expect(watched).rejects.toThrow("Seen");

      const expected = ["succeeded", "failed"];
      // Without sessions, a 2025 server on HTTP cannot ask its client anything.
      if (generation.name === "SDK 2" || upstream === "a command") {
        client.setRequestHandler(generation.elicitation, () => ({
          action: "accept",
          content: { word: "yes" },
        }));
        const [confirmed] = await Promise.all([call("confirm"), answerNext(APPROVE)]);
        expect(confirmed.text).toBe('{"word":"yes"}');
        expected.push("succeeded");
      }
      const results = async () => (await list()).map(({ result }) => result?.status);
      await expect.poll(results, { timeout: 30_000 }).toEqual(expected);
    },
  );
});

async function openGate(words: string[], env) {
  const [generation] = GENERATIONS;
  const [command, ...args] = [...GATE, ...words];
  return connect(generation, new generation.Stdio({ command, args, env, stderr: "ignore" }));
}

test("a 307 is followed, with the given headers only within their origin", async () => {
  const { variables, configure } = await openConsole();
  await configure({ capabilities: { greet: "allow" } });
  const greet = async (url: string) =>
    (await (await openGate(["--header", "Authorization: shop", url], variables)).call("greet"))
      .text;
  const redirectTo = (location: string) =>
    listenOnLoopback((_request, response) => response.writeHead(307, { location }).end());
  const [near, far] = [await serverWithSession(), await serverWithSession()];
  expect(await greet(near.url.replace("/mcp", "/moved"))).toBe("Hello");
  expect(await greet(await redirectTo(far.url))).toBe("Hello");
  expect([...near.authorizations, ...far.authorizations]).toEqual(["shop", undefined]);
  await expect(greet(await redirectTo("/"))).rejects.toThrow("redirected more than 5 times");
});

test("a task-style call is held with the usual message, and its result tells of an edit", async () => {
  const { variables, answerNext } = await openConsole();
  const { url } = await serverWithSession((server) =>
    server.experimental.tasks.registerToolTask(
      "pay",
      { inputSchema: { amount: z.number() }, execution: { taskSupport: "required" } },
      {
        async createTask(_values, { taskStore }) {
          const task = await taskStore.createTask({ pollInterval: 10 });
          await taskStore.storeTaskResult(task.taskId, "completed", {
            content: [],
            structuredContent: { ok: true },
          });
          return { task };
        },
      },
    ),
  );
  const { client } = await openGate(["--wait", "0", url], variables);
  await client.listTools();
  async function pay() {
    for await (const message of client.experimental.tasks.callToolStream({
      name: "pay",
      arguments: { amount: 90 },
    }))
      if (message.result ?? message.error) return message;
  }
  expect((await pay()).error.message).toContain("the same call again");
  await answerNext({ verdict: "edit", arguments: { amount: 45 } });
  expect((await pay()).result.structuredContent).toEqual({
    ok: true,
    holdpoint_review: expect.stringContaining("45"),
  });
});

test("numbers keep their digits, and no call slips past in another shape", async () => {
  const { variables, answerNext, member } = await openConsole();
  // `cat` sends back whatever reaches it.
  const gate = start([...GATE, "cat"], variables);
  const values = '{"order":2512292042121000001,"fee":0.10,"note":"a\u2028b"}';
  const call = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"pay","arguments":${values}}}`;
  gate.stdin.write(`[${call.replace("pay", "batched")}]\n`);
  gate.stdin.write(`${call.replace('"id":1,', "").replace("pay", "unnumbered")}\n${call}\n`);
  const { id } = await answerNext(APPROVE);
  await gate.printed(call);
  expect((await member.get(`/escalations/${id}`)).text).toContain(values);
  gate.stdin.end();
  expect(await gate.finished()).not.toMatch(/batched|unnumbered/);
});

test("a retry of a call that is still running is told so, and raises nothing", async () => {
  const { variables, answerNext, list } = await openConsole();
  const gate = start([...GATE, "cat"], variables);
  const call = (id: number) =>
    `{"jsonrpc":"2.0","id":${id},"method":"tools/call","params":{"name":"pay","arguments":{}}}`;
  gate.stdin.write(`${call(1)}\n`);
  await answerNext(APPROVE);
  await gate.printed(call(1));
  gate.stdin.write(`${call(2)}\n`);
  await gate.printed("the call may have run");
  expect(gate.output()).not.toContain(call(2));
  expect(await list()).toHaveLength(1);
});

/** A gate that never waits. Behind it, `cat` sends back whatever reaches it. */
function startGate(variables, { words = ["cat"], cwd = root } = {}) {
  const gate = start([...GATE, "--wait", "0", ...words], variables, cwd);
  let lastId = 0;
  const write = (message) =>
    gate.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);

  /** The gate's own reply, or else the call as the server got it. */
  async function pay(more = {}) {
    const id = ++lastId;
    write({ id, method: "tools/call", params: { name: "pay", arguments: {}, ...more } });
    const line = () => new RegExp(`^.*"id":${id},.*\\n`, "m").exec(gate.output())?.[0];
    await expect.poll(line, { timeout: 60_000 }).toBeTruthy();
    return line();
  }
  return { ...gate, pay, write };
}

const REACHED = '"method":"tools/call"';
const HELD = "the same call again";

test("an edit is not offered where the tool's output has no room to tell of it", async () => {
  const { variables, pending } = await openConsole();
  const gate = startGate(variables);
  gate.write({ id: "list", result: { tools: [{ name: "pay", outputSchema: { type: "array" } }] } });
  await gate.printed("outputSchema");
  await gate.pay();
  expect((await pending())[0].action.editable).toBe(false);
});

test.each(["the same gate", "a later gate"])(
  "an approval unused for a day lapses, for %s",
  async (which) => {
    const { variables, answerNext, list, agent } = await openConsole();
    const gate = startGate(variables);
    await gate.pay();
    const { id, closedAt, redeemBy } = await answerNext(APPROVE);
    const DAY_MS = 86_400_000;
    expect(Date.parse(redeemBy) - Date.parse(closedAt)).toBe(DAY_MS);
    const dayBefore = (at: string) => new Date(Date.parse(at) - DAY_MS);
    // One that release 0.2.0 raised has no limit of its own.
    const isLater = which === "a later gate";
    const data = { closedAt: dayBefore(closedAt), redeemBy: isLater ? null : dayBefore(redeemBy) };
    await db().escalation.update({ where: { id }, data });
    expect(await (isLater ? startGate(variables) : gate).pay()).toContain(HELD);
    expect(await list()).toMatchObject([{ redeemedAt: null }, { status: "pending" }]);
    expect(await agent.idsAt("/outcomes")).toEqual([]);
  },
);

describe("an approval for one server", () => {
  test("does not run on one with another environment or folder", async () => {
    const { variables, answerNext } = await openConsole();
    const staging = { ...variables, DATABASE: "staging" };
    await startGate(staging).pay();
    await answerNext(APPROVE);
    expect(await startGate({ ...variables, DATABASE: "production" }).pay()).toContain(HELD);
    expect(await startGate(staging, { cwd: await emptyFolder() }).pay()).toContain(HELD);
    expect(await startGate(staging).pay()).toContain(REACHED);
  });

  test("does not run on one with other headers", async () => {
    const { variables, answerNext, list } = await openConsole();
    const { url } = await serverWithSession();
    const gateFor = (tenant: string) =>
      startGate(variables, { words: ["--header", `Tenant: ${tenant}`, url] });
    await gateFor("staging").pay();
    await answerNext(APPROVE);
    expect(await gateFor("production").pay()).toContain(HELD);
    expect(JSON.stringify(await list())).not.toContain("staging");
  });

  test("goes by --name, whatever the environment", async () => {
    const { variables, answerNext } = await openConsole();
    const gateFor = (name: string, SESSION: string) =>
      startGate({ ...variables, SESSION }, { words: ["--name", name, "cat"] });
    await gateFor("staging", "1").pay();
    await answerNext(APPROVE);
    expect(await gateFor("production", "1").pay()).toContain(HELD);
    expect(await gateFor("staging", "2").pay()).toContain(REACHED);
    await expect(gateFor("", "1").finished()).rejects.toThrow("Give a name");
  });

  test("is picked up by another gate for it that was already running", async () => {
    const { variables, answer, pending } = await openConsole();
    const [first, second] = [startGate(variables), startGate(variables)];
    await second.pay({ name: "other" });
    await first.pay();
    await answer((await pending(2))[1].id, APPROVE);
    expect(await second.pay()).toContain(REACHED);
  });
});

test.each(["allow", "approve"])(
  "a call that wants more input (%s) is held by a suspension, and refused after Stop",
  async (capability) => {
    const { variables, configure, answerNext, member } = await openConsole();
    await configure({ capabilities: { pay: capability }, limits: { toolCallsPerDay: 1 } });
    const gate = startGate(variables);
    if (capability === "approve") {
      await gate.pay();
      await answerNext(APPROVE);
    }
    const { id } = JSON.parse(await gate.pay());
    gate.write({ id, result: { resultType: "input_required", requestState: "state" } });
    await gate.printed("input_required");
    const carryOn = () => gate.pay({ requestState: "state", inputResponses: {} });

    await member.post("/agents/billing-bot/suspend");
    expect(await carryOn()).toContain(HELD);
    await answerNext({ verdict: "stop" });
    expect(await carryOn()).toContain("stopped billing-bot");
    await member.post("/agents/billing-bot/resume");
    expect(await carryOn()).toContain(REACHED);
  },
);

test("a call over 1 MiB does not run, and says why", async () => {
  const { variables, configure } = await openConsole();
  await configure({ capabilities: { pay: "allow" } });
  const reply = await startGate(variables).pay({ arguments: { note: "a".repeat(2 ** 20) } });
  expect(reply).toMatch(/did not run.*at most 1 MiB/);
});

test("it says what is wrong with how it was started", async () => {
  const { variables } = await openConsole();
  await expect(start([...GATE, "cat"]).finished()).rejects.toThrow("set HOLDPOINT_KEY");
  await expect(start([...GATE, "no-such-server"], variables).finished()).rejects.toThrow("ENOENT");
  await expect(start([...GATE, "false"], variables).finished()).rejects.toThrow(
    "expected 1 to be +0",
  );
});
