import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { Client as McpClient, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { python, pythonVariables } from "@/scripts/python.mjs";
import { Holdpoint } from "@/sdk/typescript/src/holdpoint";
import { bodies } from "./bodies";
import { CHOICE, type Client } from "./client";
import type { Service } from "./contenders";
import { median } from "./measures";

/** One way for an agent to reach the server. `wait` fails unless it gets the decision. */
type Agent = Pick<Client, "raise" | "wait"> & { close?(): Promise<unknown> };

const REQUESTS = bodies.slice(0, 500).map(String);

function inTurn<Item>(items: Item[]): () => Item {
  let next = 0;
  return () => items[next++ % items.length] as Item;
}

function expectChoice(text: string | undefined): void {
  if (!text?.includes(`Chosen: ${CHOICE}`)) throw new Error(`It woke unanswered: ${text}`);
}

function typescriptAgent({ url, agentKey: key }: Service): Agent {
  const holdpoint = new Holdpoint({ url, key });
  const request = inTurn(REQUESTS.map((text) => JSON.parse(text)));
  return {
    raise: async () => (await holdpoint.raise(request())).id,
    wait: async (id) => expectChoice((await holdpoint.wait(id)).message),
  };
}

/** Told what to do over a pipe, whose two crossings each way count against it. */
function pythonAgent({ url, agentKey }: Service): Agent {
  const child = spawn(python, ["-u", fileURLToPath(new URL("agent.py", import.meta.url))], {
    env: { ...process.env, ...pythonVariables, HOLDPOINT_URL: url, HOLDPOINT_KEY: agentKey },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function tell(line: string): Promise<string> {
    child.stdin.write(`${line}\n`);
    const { done, value } = await lines.next();
    if (done) throw new Error("The Python agent ended.");
    return value;
  }
  const request = inTurn(REQUESTS);
  return {
    raise: () => tell(request()),
    wait: async (id) => expectChoice(await tell(id)),
    close() {
      child.stdin.end();
      return closed;
    },
  };
}

async function mcpAgent({ url, agentKey }: Service): Promise<Agent> {
  const client = new McpClient(
    { name: "bench", version: "1" },
    { versionNegotiation: { mode: "auto" } },
  );
  const requestInit = { headers: { authorization: `Bearer ${agentKey}` } };
  await client.connect(
    new StreamableHTTPClientTransport(new URL(`${url}/api/v1/mcp`), { requestInit }),
  );
  async function call(name: string, values: Record<string, unknown>) {
    const result = await client.callTool({ name, arguments: values });
    if (result.isError) throw new Error(`${name} failed: ${JSON.stringify(result.content)}`);
    return result.structuredContent as { message: string; escalations: [{ id: string }] };
  }
  const request = inTurn(REQUESTS.map((text) => JSON.parse(text)));
  return {
    raise: async () => (await call("escalate", request())).escalations[0].id,
    wait: async (id) => expectChoice((await call("check_outcome", { id, wait: 45 })).message),
    close: () => client.close(),
  };
}

/**
 * The median milliseconds to raise, answer and hold the decision, one at a time. The answer always
 * goes by plain HTTP. The ways take turns, so that each meets the same database and the same noise.
 */
export async function roundTripMilliseconds(service: Service, plain: Client, seconds: number) {
  const agents: Record<string, Agent> = {
    "Plain HTTP": { raise: plain.raise, wait: plain.wait },
    "TypeScript SDK": typescriptAgent(service),
    MCP: await mcpAgent(service),
    "Python SDK": pythonAgent(service),
  };
  async function timeAll(): Promise<[string, number][]> {
    const ways = Object.entries(agents).map(([name, agent]) => ({
      name,
      agent,
      times: [] as number[],
    }));
    const deadline = performance.now() + seconds * 1000;
    do {
      for (const { agent, times } of ways) {
        const started = performance.now();
        const id = await agent.raise();
        await Promise.all([agent.wait(id), plain.answer(id)]);
        times.push(performance.now() - started);
      }
    } while (performance.now() < deadline);
    return ways.map(({ name, times }) => [name, median(times)]);
  }
  try {
    // Unmeasured: warms the compilers and the connections.
    await timeAll();
    return await timeAll();
  } finally {
    await Promise.all(Object.values(agents).map((agent) => agent.close?.()));
  }
}
