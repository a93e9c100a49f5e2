import claudeCodeSettings from "../../sdk/examples/claude-code-settings.json";

export interface Snippet {
  title: string;
  text: string;
}

export interface ConnectMethod {
  name: string;
  description: string;
  snippets: Snippet[];
}

const CLONE = "/path/to/holdpoint";
const NPM = { title: "Install", text: `npm install --install-links ${CLONE}/sdk/typescript` };
const PIP = { title: "Install", text: `pip install ${CLONE}/sdk/python` };

const json = (value: object) => JSON.stringify(value, null, 2);

function adapter(names: string, path: string, code: string): Snippet[] {
  const imports = `import { Holdpoint } from "@holdpoint/sdk";\nimport { ${names} } from "@holdpoint/sdk/${path}";`;
  return [
    NPM,
    { title: "Code", text: `${imports}\n\nconst holdpoint = new Holdpoint();\n${code}` },
  ];
}

const TYPESCRIPT = `import { Holdpoint } from "@holdpoint/sdk";

const holdpoint = new Holdpoint();
const { message } = await holdpoint.ask({
  questions: [{ question: "Which region?", options: ["EU", "US"] }],
});
console.log(message);`;

const PYTHON = `from holdpoint import Holdpoint

reply = Holdpoint().ask(
    questions=[{"question": "Which region?", "options": ["EU", "US"]}],
)
print(reply.message)`;

const CLAUDE = `const run = query({
  prompt,
  options: { ...claudeOptions(holdpoint, { run: sessionId }), sessionId },
});`;

const LANGGRAPH = `const parked = await graph.invoke(input, config);
const result = await resolveInterrupts(holdpoint, parked, {
  run: config.configurable.thread_id,
  resume: (resume) => graph.invoke(new Command({ resume }), config),
});`;

const PYTHON_LANGGRAPH = `from holdpoint import Holdpoint
from holdpoint.langgraph import resolve_interrupts

result = resolve_interrupts(
    Holdpoint(),
    graph.invoke(input, config),
    run=config["configurable"]["thread_id"],
    resume=lambda resume: graph.invoke(Command(resume=resume), config),
)`;

const OPENAI = `let result = await run(agent, input);
while (result.interruptions.length > 0) {
  const { state } = result;
  const resume = () => run(agent, state);
  result = await resumeApprovals(holdpoint, state, { run: runId, resume });
}`;

const VERCEL = `async function resume(answers) {
  const history = [...messages, answers];
  const result = await generateText({ model, tools, toolApproval, messages: history });
  // In version 6, push result.response.messages.
  messages.push(answers, ...result.responseMessages);
  return result;
}
while (awaitsApproval(messages)) {
  await resumeApprovals(holdpoint, messages, { run: chatId, resume });
}`;

const INTERRUPTS =
  "Sends a graph's interrupts to the inbox, including those of the human-in-the-loop middleware and those in Agent Inbox's format.";
const NO_EDITS =
  "Sends tool calls that need approval to the inbox. Reviewers cannot edit their arguments.";

/** Each way to connect an agent to the console at `url`. */
export function waysToConnect(url: string): ConnectMethod[] {
  const server = {
    type: "http",
    url: `${url}/api/v1/mcp`,
    headers: { Authorization: "Bearer KEY" },
  };
  const gate = {
    command: "node",
    args: [`${CLONE}/bin/holdpoint.mjs`, "mcp-gate", "SERVER_COMMAND_OR_URL"],
    env: { HOLDPOINT_URL: url, HOLDPOINT_KEY: "KEY" },
  };
  const asking = "Asks a question, and waits until someone answers.";
  return [
    {
      name: "TypeScript",
      description: asking,
      snippets: [NPM, { title: "Code", text: TYPESCRIPT }],
    },
    { name: "Python", description: asking, snippets: [PIP, { title: "Code", text: PYTHON }] },
    {
      name: "MCP server",
      description: "Gives the model tools to escalate, check an outcome and read guidance.",
      snippets: [
        { title: "MCP client settings", text: json({ mcpServers: { holdpoint: server } }) },
      ],
    },
    {
      name: "MCP gate",
      description:
        "Holds another MCP server's calls for approval. That server's tools appear on the Gate tab.",
      snippets: [{ title: "MCP client settings", text: json({ mcpServers: { gated: gate } }) }],
    },
    {
      name: "Claude Agent SDK",
      description: "Sends permission prompts and AskUserQuestion to the inbox.",
      snippets: adapter("claudeOptions", "claude", CLAUDE),
    },
    {
      name: "Claude Code",
      description:
        "Sends every tool through the gate, except a few that only read or plan. Gated tools are blocked while Holdpoint cannot be reached.",
      snippets: [NPM, { title: ".claude/settings.json", text: json(claudeCodeSettings) }],
    },
    {
      name: "LangGraph",
      description: INTERRUPTS,
      snippets: adapter("resolveInterrupts", "langgraph", LANGGRAPH),
    },
    {
      name: "LangGraph, Python",
      description: INTERRUPTS,
      snippets: [PIP, { title: "Code", text: PYTHON_LANGGRAPH }],
    },
    {
      name: "OpenAI Agents",
      description: NO_EDITS,
      snippets: adapter("resumeApprovals", "openai-agents", OPENAI),
    },
    {
      name: "Vercel AI SDK",
      description: NO_EDITS,
      snippets: adapter("awaitsApproval, resumeApprovals", "ai", VERCEL),
    },
  ];
}
