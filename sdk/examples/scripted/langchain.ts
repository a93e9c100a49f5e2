import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import { fakeModel } from "@langchain/core/testing";
import { MemorySaver } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import pg from "pg";
import { REFUNDS } from "./refunds";

function reply(messages: BaseMessage[]): AIMessage {
  const heard = messages.filter(({ type }) => type === "tool").map(({ text }) => text);
  if (heard.length > 0) return new AIMessage(`Heard: ${heard.join("\n")}`);
  const calls = REFUNDS.map((args, index) => ({ name: "refund", args, id: `call_${index}` }));
  return new AIMessage({ content: "", tool_calls: calls });
}

export const model = fakeModel().respond(reply).respond(reply);

const connectionString = process.env.CHECKPOINT_URL;
export const checkpointer = connectionString
  ? new PostgresSaver(new pg.Pool({ connectionString, allowExitOnIdle: true }))
  : new MemorySaver();
if (checkpointer instanceof PostgresSaver) await checkpointer.setup();
