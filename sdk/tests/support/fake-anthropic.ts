import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

type Step = { name: string; input: object } | undefined;

function eventsFor(step: Step, id: string) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const message = {
    id: `msg_${id}`,
    type: "message",
    role: "assistant",
    model: "scripted",
    content: [],
    usage,
  };
  const [content_block, delta] = step
    ? [
        { type: "tool_use", id: `toolu_${id}`, name: step.name, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(step.input) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: "Done." },
      ];
  return [
    { type: "message_start", message },
    { type: "content_block_start", index: 0, content_block },
    { type: "content_block_delta", index: 0, delta },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: step ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ];
}

/**
 * A scripted model behind the Messages API, for the real Claude Code. It takes one step of
 * `script` a turn, and then says "Done.". Returns the variables that send Claude Code there alone.
 */
export async function fakeAnthropic(home: string, script: Step[]) {
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => ({}));
    if (!body.stream) return response.writeHead(404).end();
    const isTurn = body.tools?.length > 0;
    if (isTurn) requests.push(JSON.stringify(body.messages));
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of eventsFor(
      isTurn ? script.shift() : undefined,
      crypto.randomUUID().slice(0, 8),
    )) {
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    }
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return {
    /** The conversation as the model last saw it. */
    heard: () => requests.at(-1),
    variables: {
      HOME: home,
      TMPDIR: home,
      CLAUDE_CONFIG_DIR: `${home}/.claude-config`,
      ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}`,
      ANTHROPIC_API_KEY: "scripted",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    },
  };
}
