import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { query } from "@anthropic-ai/claude-agent-sdk";
import { expect, test } from "vitest";
import { freePort } from "@/lib/server/free-port";
import { root } from "@/scripts/run.mjs";
import { serveApi, untilWaiting } from "@/tests/support/api";
import { Holdpoint } from "../typescript/src";
import { claudeOptions } from "../typescript/src/adapters/claude";
import { APPROVE, emptyFolder, openConsole } from "./support/console";
import { fakeAnthropic } from "./support/fake-anthropic";
import { start, typescriptCommand } from "./support/program";

serveApi();

const MODULES = join(root, "sdk/node_modules");
const options = [
  { label: "Card", description: "As it was paid" },
  { label: "Credit", description: "For the shop", preview: "A voucher for 90" },
];
const ASK = {
  name: "AskUserQuestion",
  input: {
    questions: [{ question: "How should I pay?", header: "Method", multiSelect: false, options }],
  },
};
const REFUND = { name: "mcp__shop__refund", input: { order: 812, amount: 90 } };
const APPEND = { name: "Bash", input: { command: "echo paid >> ledger" } };

test("the Agent SDK asks, parks, is killed, and a new process runs the edited call once", async () => {
  const { variables, answerNext, pending, answer, member, list } = await openConsole();
  const folder = await emptyFolder();
  const model = await fakeAnthropic(folder, [ASK, REFUND, REFUND]);
  const launch = (...session: string[]) =>
    start(
      typescriptCommand("sdk/examples/claude.ts", ...session),
      { ...variables, ...model.variables },
      folder,
    );

  const first = launch();
  await Promise.race([
    answerNext({ answers: [{ selected: ["Credit"] }], note: "Say sorry too" }),
    first.finished(),
  ]);
  const [{ id, run }] = await pending();
  expect(model.heard()).toMatch(/How should I pay\?\\"=\\"Credit/);
  expect(model.heard()).toContain("Say sorry too");
  expect((await list("?kind=question"))[0].questions[0].options).toEqual(options);
  const transcripts = () => readdirSync(folder, { recursive: true }).join();
  await expect.poll(transcripts, { timeout: 30_000 }).toContain(`${run.id}.jsonl`);
  await first.kill();
  await answer(id, { verdict: "edit", arguments: { order: 812, amount: 45 }, note: "Half only" });

  const output = await launch(run.id).finished();
  expect((first.output() + output).match(/Refunded .*/g)).toEqual(["Refunded 45 on order 812"]);
  expect(model.heard()).toContain("Half only");
  expect(await list("?kind=approval")).toHaveLength(1);
  expect((await member.read(id)).result.status).toBe("succeeded");
});

/** Claude Code itself, with the example's settings. Its own rules would let Bash run. */
async function claudeCode(script, variables, { isInstalled = true } = {}) {
  const folder = await emptyFolder();
  if (isInstalled) symlinkSync(MODULES, join(folder, "node_modules"));
  const model = await fakeAnthropic(folder, script);
  const program = join(
    MODULES,
    `@anthropic-ai/claude-agent-sdk-${process.platform}-${process.arch}/claude`,
  );
  const settings = join(root, "sdk/examples/claude-code-settings.json");
  function launch(...more: string[]) {
    const command = [
      program,
      "-p",
      "Pay.",
      "--settings",
      settings,
      "--allowedTools",
      "Bash,NotebookEdit",
      "--permission-mode",
      "default",
      ...more,
    ];
    const started = start(command, { ...variables, ...model.variables }, folder);
    started.stdin.end();
    return started;
  }
  const path = join(folder, "ledger");
  return {
    launch,
    model,
    folder,
    ledger: () => (existsSync(path) ? readFileSync(path, "utf8") : ""),
  };
}

test("Claude Code's hook parks, is killed, and the resumed session runs the call once", async () => {
  const { variables, pending, answer, answerNext, member } = await openConsole();
  const { launch, model, folder, ledger } = await claudeCode([APPEND, APPEND, APPEND], variables);
  const first = launch();
  const [{ id, run }] = await Promise.race([pending(), first.finished()]);
  const transcripts = () => readdirSync(join(folder, ".claude-config"), { recursive: true }).join();
  await expect.poll(transcripts, { timeout: 30_000 }).toContain(`${run.id}.jsonl`);
  await first.kill();
  await untilWaiting(`escalation:${id}`, false);
  await answer(id, APPROVE);

  const second = launch("--resume", run.id);
  // The same call once more, after it has finished, is a new one.
  await answerNext({ verdict: "reject", note: "Paid already" });
  await second.finished();
  expect(ledger()).toBe("paid\n");
  expect(model.heard()).toContain("Paid already");
  expect((await member.read(id)).result.status).toBe("succeeded");
});

test("the hook lets an allowed tool run, and fails closed", async () => {
  const { variables, configure } = await openConsole();
  await configure({ capabilities: { Bash: "allow" } });
  async function ledgerAfter(given, options?) {
    const { launch, ledger } = await claudeCode([APPEND], given, options);
    await launch().finished();
    return ledger();
  }
  const away = { ...variables, HOLDPOINT_URL: `http://127.0.0.1:${await freePort()}` };
  const ledgers = await Promise.all([
    ledgerAfter(variables),
    ledgerAfter(away),
    ledgerAfter({ ...variables, HOLDPOINT_KEY: "" }),
    ledgerAfter(variables, { isInstalled: false }),
  ]);
  expect(ledgers).toEqual(["paid\n", "", "", ""]);
});

const bash = (command: string, description = "Do it") => ({
  name: "Bash",
  input: { command, description },
});

test("Claude Code's hook gates tools that its example never names, and shows the folder", async () => {
  const { variables, answerNext } = await openConsole();
  const script = [];
  const { launch, folder, model } = await claudeCode(script, variables);
  const notebook_path = join(folder, "sums.ipynb");
  const notebook = JSON.stringify({ cells: [], metadata: {}, nbformat: 4, nbformat_minor: 5 });
  writeFileSync(notebook_path, notebook);
  const input = { notebook_path, new_source: "1", cell_type: "code", edit_mode: "insert" };
  script.push(
    { name: "Read", input: { file_path: notebook_path } },
    { name: "NotebookEdit", input },
  );
  const running = launch();
  const rejected = await Promise.race([
    answerNext({ verdict: "reject", note: "Hands off" }),
    running.finished(),
  ]);
  await running.finished();
  expect(rejected.action).toMatchObject({ tool: "NotebookEdit", context: { cwd: folder } });
  expect(model.heard()).toContain("Hands off");
  expect(readFileSync(notebook_path, "utf8")).toBe(notebook);
});

test.each(["ask", "deny"])(
  "an approved call that the user's own %s rule stops has failed",
  async (rule) => {
    const { variables, answerNext, member } = await openConsole();
    const { launch, folder, ledger } = await claudeCode([APPEND], variables);
    mkdirSync(join(folder, ".claude"));
    writeFileSync(
      join(folder, ".claude/settings.json"),
      JSON.stringify({ permissions: { [rule]: ["Bash(echo *)"] } }),
    );
    const [{ id }] = await Promise.all([answerNext(APPROVE), launch().finished()]);
    expect(ledger()).toBe("");
    expect((await member.read(id)).result).toMatchObject({
      status: "failed",
      detail: expect.stringContaining("stopped it"),
    });
  },
);

function runHook(variables, event) {
  const hook = start(
    typescriptCommand("sdk/typescript/src/adapters/claude-hook.ts", "--wait", "0"),
    variables,
  );
  const usual = {
    hook_event_name: "PreToolUse",
    session_id: "one",
    cwd: "/srv/test",
    tool_name: "Bash",
  };
  hook.stdin.end(JSON.stringify({ ...usual, tool_use_id: crypto.randomUUID(), ...event }));
  return hook.finished();
}

test("a retry picks up its approval with another description, but never in another folder", async () => {
  const { variables, answerNext, list } = await openConsole();
  const decide = async (description: string, more = {}) => {
    const event = { tool_input: bash("touch y", description).input, ...more };
    return JSON.parse(await runHook(variables, event)).hookSpecificOutput.permissionDecision;
  };
  await decide("Make y");
  await answerNext(APPROVE);
  expect(await decide("Make y", { cwd: "/srv/prod" })).toBe("deny");
  expect(await decide("Create the file")).toBe("allow");
  expect((await list()).map(({ action }) => action.context.cwd)).toEqual([
    "/srv/test",
    "/srv/prod",
  ]);
});

test("a result goes to the call that took the approval, whatever its input has become", async () => {
  const { variables, answerNext, list } = await openConsole();
  for (const command of ["sleep 1", "sleep 2"]) {
    const event = { tool_name: "Monitor", tool_input: { command } };
    await runHook(variables, event);
    await answerNext(APPROVE);
    await runHook(variables, { ...event, tool_use_id: command });
  }
  const ended = { hook_event_name: "PostToolUse", tool_name: "Monitor", tool_use_id: "sleep 2" };
  await runHook(variables, { ...ended, tool_input: { command: "sleep 2", timeout_ms: 300_000 } });
  expect((await list()).map(({ result }) => result?.status)).toEqual([undefined, "succeeded"]);
});

test("the hook refuses an event that it does not know or cannot read", async () => {
  const { variables, configure } = await openConsole();
  await configure({ capabilities: { Bash: "allow" } });
  const respondTo = (event) => runHook(variables, { tool_input: APPEND.input, ...event });
  for (const event of [
    { hook_event_name: "preToolUse" },
    { hook_event_name: undefined },
    { cwd: undefined },
  ])
    await expect(respondTo(event)).rejects.toThrow("expected 2 to be +0");
  expect(await respondTo({ hook_event_name: "PermissionRequest" })).toContain('"behavior":"deny"');
});

/** The Agent SDK in this process, where settings would choose a mode that asks no one. */
async function agentSdk(script) {
  const team = await openConsole();
  const folder = await emptyFolder();
  const model = await fakeAnthropic(folder, script);
  const holdpoint = new Holdpoint({
    url: team.variables.HOLDPOINT_URL,
    key: team.variables.HOLDPOINT_KEY,
  });
  async function finish() {
    const options = {
      ...claudeOptions(holdpoint, { run: "ticket" }),
      cwd: folder,
      env: { PATH: process.env.PATH, ...model.variables },
      settings: { permissions: { defaultMode: "acceptEdits" } },
    };
    for await (const message of query({ prompt: "Go.", options }))
      if (message.type === "result") break;
  }
  return { ...team, folder, model, finish };
}

test("the Agent SDK asks whatever mode the settings choose, and shows the folder after a cd", async () => {
  const { folder, finish, answerNext } = await agentSdk([bash("cd prod"), bash("touch y")]);
  mkdirSync(join(folder, "prod"));
  const finished = finish();
  const rejected = await Promise.race([answerNext({ verdict: "reject" }), finished]);
  await finished;
  expect(rejected?.action.context).toEqual({ cwd: join(folder, "prod") });
  expect(readdirSync(join(folder, "prod"))).toEqual([]);
});

test("the Agent SDK reports calls whose input Claude Code changes: a plan and a monitor", async () => {
  const script = [];
  const { model, finish, answerNext, list } = await agentSdk(script);
  const plan = {
    content: "Refund it.",
    get file_path() {
      return /[^\s"`]*plans\/[\w-]+\.md/.exec(model.heard())[0];
    },
  };
  script.push(
    { name: "EnterPlanMode", input: {} },
    { name: "Write", input: plan },
    { name: "ExitPlanMode", input: {} },
    { name: "Monitor", input: { command: "touch a", description: "Watch" } },
  );
  const finished = finish();
  expect((await answerNext(APPROVE)).action.arguments.plan).toBe("Refund it.");
  await answerNext({ verdict: "edit", arguments: { command: "touch b", description: "Watch" } });
  await finished;
  expect((await list()).map(({ result }) => result?.status)).toEqual(["succeeded", "succeeded"]);
});

test("the Agent SDK knows a subagent's folder too", async () => {
  const task = { description: "Make y", prompt: "Make y.", run_in_background: false };
  const { folder, finish, answerNext } = await agentSdk([
    { name: "Agent", input: task },
    bash("touch y"),
  ]);
  const finished = finish();
  expect((await answerNext(APPROVE)).action).toMatchObject({
    tool: "Bash",
    context: { cwd: folder },
  });
  await finished;
  expect(existsSync(join(folder, "y"))).toBe(true);
});

test("behind mcp-gate, Claude hears of an edit to a tool with structured output", async () => {
  const { variables, answerNext } = await openConsole();
  const script = [];
  const { launch, folder, model, ledger } = await claudeCode(script, variables);
  const path = join(folder, "ledger");
  script.push({ name: "mcp__files__write_file", input: { path, content: "90" } });
  const args = [
    join(root, "bin/holdpoint.mjs"),
    "mcp-gate",
    join(MODULES, ".bin/mcp-server-filesystem"),
    folder,
  ];
  const servers = { mcpServers: { files: { command: process.execPath, args, env: variables } } };
  const running = launch(
    "--mcp-config",
    JSON.stringify(servers),
    "--settings",
    "{}",
    "--allowedTools",
    "mcp__files",
  );
  const edit = { verdict: "edit", arguments: { path, content: "45" } };
  const [{ action }] = await Promise.all([answerNext(edit), running.finished()]);
  expect([action.tool, ledger()]).toEqual(["write_file", "45"]);
  expect(model.heard()).toMatch(/edited the call.*45/);
});
