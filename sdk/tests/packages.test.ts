import { cpSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { python } from "@/scripts/python.mjs";
import { root } from "@/scripts/run.mjs";
import { startServer } from "@/tests/support/server-process";
import { emptyFolder } from "./support/console";
import { start } from "./support/program";

const README = readFileSync(join(root, "README.md"), "utf8");

function exampleIn(language: string): string {
  return README.split(`\`\`\`${language}\n`)[1].split("```")[0];
}

/** Installing needs the developer's own registry settings. */
function install(command: string[], folder: string): Promise<string> {
  return start(command, process.env, folder).finished();
}

async function typescriptProject(): Promise<[string[], string]> {
  const folder = await emptyFolder();
  // Packing builds, so it gets a copy, laid out like a fresh clone. Other tests are using ours.
  const clone = await emptyFolder();
  const filter = (path: string) => !/\/typescript\/(dist|node_modules)$/.test(path);
  cpSync(join(root, "sdk/typescript"), join(clone, "typescript"), { recursive: true, filter });
  symlinkSync(join(root, "node_modules"), join(clone, "node_modules"));
  await install(["npm", "pack", join(clone, "typescript")], folder);
  const [archive] = readdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  await install(["npm", "install", "--no-audit", "--no-fund", `./${archive}`], folder);
  writeFileSync(join(folder, "agent.mjs"), exampleIn("js"));
  const { exports } = JSON.parse(readFileSync(join(root, "sdk/typescript/package.json"), "utf8"));
  const imports = Object.keys(exports).map((path) => `import "@holdpoint/sdk${path.slice(1)}";`);
  await install(["node", "--input-type=module", "--eval", imports.join("")], folder);
  return [["node", "agent.mjs"], folder];
}

async function pythonProject(): Promise<[string[], string]> {
  const folder = await emptyFolder();
  const source = join(root, "sdk/python");
  await install([python, "-m", "build", "--no-isolation", "--outdir", ".", source], folder);
  const wheel = readdirSync(folder).find((name) => name.endsWith(".whl"));
  await install([python, "-m", "venv", "--without-pip", "venv"], folder);
  await install([python, "-m", "uv", "pip", "install", "--python", "venv", `./${wheel}`], folder);
  writeFileSync(join(folder, "agent.py"), exampleIn("python"));
  return [[join(folder, "venv/bin/python"), "agent.py"], folder];
}

test("both packages install and run the README's example, waiting across a server crash", async () => {
  const projects = await Promise.all([typescriptProject(), pythonProject()]);
  const server = await startServer();
  onTestFinished(server.stop);
  const { memberKey } = await server.createKeys();
  const agents = [];
  // Each program runs twice: once for an option, and once for the person's own words.
  for (const [index, [command, folder]] of [...projects, ...projects].entries()) {
    const { stdout } = await server.command(
      `key create --org acme --agent bot-${index}`.split(" "),
    );
    agents.push(
      start(command, { HOLDPOINT_URL: server.url, HOLDPOINT_KEY: stdout.trim() }, folder),
    );
  }
  const isInWords = (agent: string) => ["bot-2", "bot-3"].includes(agent);

  async function send(path: string, body?: object) {
    const response = await fetch(`${server.url}/api/v1/escalations${path}`, {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${memberKey}` },
      body: JSON.stringify(body),
    });
    return response.json();
  }
  async function pending(kind: string) {
    const read = async () => (await send(`?status=pending&kind=${kind}`)).items;
    await expect.poll(read, { timeout: 60_000 }).toHaveLength(4);
    return read();
  }

  const questions = await pending("question");
  for (const { agent, url } of questions) await agents[Number(agent.at(-1))].printed(url);
  await server.signal("SIGKILL");
  const restarted = await startServer(server.variables);
  onTestFinished(restarted.stop);
  for (const { id, agent } of questions) {
    const choice = isInWords(agent) ? { text: "cheque" } : { selected: ["Card"] };
    await send(`/${id}/answer`, { answers: [choice] });
  }
  for (const { id, action } of await pending("approval")) {
    await send(`/${id}/answer`, {
      verdict: "edit",
      arguments: { ...action.arguments, amount: 45 },
    });
  }
  for (const [index, agent] of agents.entries()) {
    const by = isInWords(`bot-${index}`) ? "cheque" : "Card";
    expect((await agent.finished()).match(/Refunded.*/g)).toEqual([`Refunded 45 by ${by}`]);
  }
  expect((await send("")).items).toHaveLength(8);
});
