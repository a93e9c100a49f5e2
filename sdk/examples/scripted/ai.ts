import { MockLanguageModelV4 } from "ai/test";
import { REFUNDS } from "./refunds";

const usage = {
  inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 1, text: 1, reasoning: 0 },
};

const calls = REFUNDS.map((input, index) => ({
  type: "tool-call" as const,
  toolCallId: `call_${index}`,
  toolName: "refund",
  input: JSON.stringify(input),
}));

export const model = new MockLanguageModelV4({
  async doGenerate({ prompt }) {
    const heard = prompt.filter(({ role }) => role === "tool");
    const isDone = heard.length > 0;
    return {
      content: isDone ? [{ type: "text", text: `Heard: ${JSON.stringify(heard)}` }] : calls,
      finishReason: { unified: isDone ? "stop" : "tool-calls", raw: undefined },
      usage,
      warnings: [],
    };
  },
});
