import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freePort } from "@/lib/server/free-port";
import { root } from "@/scripts/run.mjs";
import { serveApi, untilWaiting } from "@/tests/support/api";
import { APPROVE, emptyFolder, openConsole } from "./support/console";
import { fakeAnthropic } from "./support/fake-anthropic";
import { start, typescriptCommand } from "./support/program";

serveApi();

const MODULES = join(root, "sdk/node_modules");
const options = [
  { label: "Card", description: "As it was paid" },
  { label: "Credit", description: "For the shop" },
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
  await Promise.race([answerNext({ answers: [{ selected: ["Credit"] }] }), first.finished()]);
  const [{ id, run }] = await pending();
  expect(model.heard()).toMatch(/How should I pay\?\\"=\\"Credit/);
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
      "Bash",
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
