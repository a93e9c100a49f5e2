import { setTracingDisabled } from "@openai/agents";
import {
  assistantMessage,
  functionCall,
  modelResponder,
  ScriptedModel,
} from "@openai/agents/testing";
import { REFUNDS } from "./refunds";

setTracingDisabled(true);

export function scriptedModel(isResumed: boolean): ScriptedModel {
  const calls = REFUNDS.map((input, index) =>
    functionCall("refund", input, { callId: `call_${index}` }),
  );
  const repeat = modelResponder(({ request }) => [
    assistantMessage(`Heard: ${JSON.stringify(request.input)}`),
  ]);
  return new ScriptedModel(isResumed ? [repeat] : [calls, repeat]);
}
