// Replays real data against a real server, and fails if any line comes back wrong.
import { deepStrictEqual, ok, rejects, strictEqual } from "node:assert";
import { readFile } from "node:fs/promises";
import { program } from "commander";
import { ANY_MARKER } from "@/lib/evidence/markers";
import { parseJson, parseStored } from "@/lib/platform/json/parse";
import { stringifyJson } from "@/lib/platform/json/stringify";
import { childAt, type Json } from "@/lib/platform/json/value";
import { startServer } from "@/tests/support/server-process";

const files = program
  .name("npx tsx bench/data.ts")
  .description("Each file is JSON Lines.")
  .option("--questions <file>", "{raise}: each must be accepted")
  .option("--values <file>", "{text}, a JSON document: each must come back equal")
  .option("--calls <file>", "{raise, answer}: each must redeem as answered, with nothing masked")
  .parse()
  .opts<Partial<Record<keyof typeof CHECKS, string>>>();

function at(value: Json | undefined, ...path: string[]): Json | undefined {
  return path.reduce(childAt, value);
}

async function send(key: string, path: string, body?: string): Promise<Json> {
  const response = await fetch(`${server.url}/api/v1/escalations${path}`, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${key}` },
    body,
  });
  const text = await response.text();
  ok(response.ok, `${response.status} ${text}`);
  return parseStored(text);
}

/** Returns the new escalation's path. */
async function raise(body: string): Promise<string> {
  return `/${at(await send(agentKey, "", body), "id")}`;
}

// Each returns a word for what became of the line, to be counted.
const CHECKS = {
  async questions(line: Json): Promise<string> {
    await raise(stringifyJson(at(line, "raise")));
    return "accepted";
  },

  async values(line: Json): Promise<string> {
    const text = String(at(line, "text"));
    const path = await raise(`{"title": "A value", "trigger": {"content": ${text}}}`);
    for (const key of [agentKey, memberKey]) {
      const content = at(await send(key, path), "trigger", "content");
      // The first comparison sees every digit. The second does not rely on Holdpoint's parser.
      deepStrictEqual(content, parseJson(text));
      deepStrictEqual(JSON.parse(stringifyJson(content)), JSON.parse(text));
    }
    return "equal";
  },

  async calls(line: Json): Promise<string> {
    const path = await raise(stringifyJson(at(line, "raise")));
    strictEqual(stringifyJson(await send(memberKey, path)).match(ANY_MARKER), null);
    const answer = at(line, "answer");
    if (!answer) return "left pending";

    const decided = await send(memberKey, `${path}/answer`, stringifyJson(answer));
    const verdict = String(at(decided, "decision", "verdict"));
    strictEqual(verdict, at(answer, "verdict"));
    strictEqual(at(decided, "decision", "overridden"), verdict !== "approve");
    const redeeming = send(agentKey, `${path}/redeem`, '{"holder": "replay"}');
    if (verdict === "reject") {
      await rejects(redeeming, /not_approved/);
    } else {
      const expected = at(answer, "arguments") ?? at(line, "raise", "action", "arguments");
      deepStrictEqual(at(await redeeming, "arguments"), expected);
    }
    return verdict;
  },
};

async function replay(file: string, check: (line: Json) => Promise<string>): Promise<void> {
  const counts: Record<string, number> = { wrong: 0 };
  for (const [index, line] of (await readFile(file, "utf8")).split("\n").entries()) {
    if (!line.trim()) continue;
    const outcome = await check(parseJson(line)).catch((error: Error) => {
      console.error(`${file}:${index + 1}: ${error.message}`);
      process.exitCode = 1;
      return "wrong";
    });
    counts[outcome] = (counts[outcome] ?? 0) + 1;
  }
  console.log(file, counts);
}

if (Object.keys(files).length === 0) program.help({ error: true });
const server = await startServer();
let agentKey: string;
let memberKey: string;
try {
  ({ agentKey, memberKey } = await server.createKeys());
  for (const [name, file] of Object.entries(files)) {
    await replay(file, CHECKS[name as keyof typeof CHECKS]);
  }
  const metrics = await fetch(`${server.url}/api/v1/metrics`, {
    headers: { authorization: `Bearer ${memberKey}` },
  });
  console.log("override rate", at(parseJson(await metrics.text()), "override"));
} finally {
  await server.stop();
}
