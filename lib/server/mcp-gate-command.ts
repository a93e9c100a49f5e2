import { type Command, InvalidArgumentError } from "commander";
import { Connection } from "../../sdk/typescript/src/connection";
import { serveGate } from "../mcp-gate/serve";
import { CommandError, messageOf } from "./command-error";

// With the wait, this stays inside the minute after which MCP clients give up.
const PATIENCE_SECONDS = 5;
const USUAL_WAIT_SECONDS = 45;

interface Options {
  header: Record<string, string>;
  name?: string;
  prefix: string;
  wait: number;
}

function seconds(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number of seconds.");
  return Number(text);
}

function nonBlank(text: string): string {
  // An unset shell variable must not give two servers one name.
  if (!text.trim()) throw new InvalidArgumentError("Give a name, such as staging.");
  return text;
}

function addHeader(text: string, headers: Options["header"]): Options["header"] {
  const [, name, value] = /^([\w-]+):\s*(.+)$/.exec(text) ?? [];
  if (!name || !value) throw new InvalidArgumentError('Write it as "Name: value".');
  return { ...headers, [name.toLowerCase()]: value };
}

function connect(): Connection {
  try {
    return new Connection({ patience: PATIENCE_SECONDS, exactNumbers: true });
  } catch (error) {
    throw new CommandError(messageOf(error));
  }
}

async function mcpGate(words: string[], { header, name, prefix, wait }: Options): Promise<void> {
  const [first = "", ...rest] = words;
  const isUrl = /^https?:\/\//i.test(first);
  if (isUrl && (rest.length > 0 || !URL.canParse(first))) {
    throw new CommandError("Give one valid URL, after any options.");
  }
  if (!isUrl && Object.keys(header).length > 0) throw new CommandError("--header needs a URL.");
  const server = isUrl ? new URL(first) : words;
  process.exitCode = await serveGate({
    connection: connect(),
    server,
    headers: header,
    name,
    prefix,
    wait,
  });
}

export function addMcpGateCommand(program: Command): void {
  program
    .command("mcp-gate")
    .description("stand in front of an MCP server, and hold its calls for approval")
    .argument("<server...>", "the server's command and parameters, or its URL")
    .option("--wait <seconds>", "how long a call waits for a decision", seconds, USUAL_WAIT_SECONDS)
    .option("--prefix <text>", "put before each tool's name in the console", "")
    .option("--name <text>", "identifies the server in place of its environment", nonBlank)
    .option("--header <header>", 'for a URL: "Name: value", which may be repeated', addHeader, {})
    .addHelpText(
      "after",
      "\nSet HOLDPOINT_URL to the console, and HOLDPOINT_KEY to an agent's key.",
    )
    .passThroughOptions()
    .action(mcpGate);
}
