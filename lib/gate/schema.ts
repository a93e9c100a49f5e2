import { z } from "zod";
import { escalationSchema } from "../escalations/schema/escalation";
import {
  actionField,
  identifier,
  RAISE_TOLERANCE,
  raiseFields,
} from "../escalations/schema/request";
import { costField, redeemSchema } from "../escalations/schema/resume";
import {
  anyJson,
  listOf,
  looseBoolean,
  looseNumber,
  nonBlankText,
  oneOf,
} from "../platform/input/fields";
import { exactObject, lenientObject, openObject } from "../platform/input/objects";
import { MOST_TOOLS, toolName } from "../settings/schema";

export const gateSchema = openObject(
  "the request",
  {
    ...raiseFields,
    action: actionField,
    key: identifier
      .optional()
      .describe("Names this one call, so that a retry counts once. It or derivedKey is required."),
    cost: costField.optional().describe("In whatever unit the cost limits use. None by default."),
    irreversible: looseBoolean
      .optional()
      .describe("Counts it so, even if its tool is not marked so."),
    holder: redeemSchema.out.shape.holder
      .optional()
      .describe(
        "Random for each attempt. Only the same holder is allowed an irreversible call again, as after a lost reply.",
      ),
    checkOnly: looseBoolean
      .optional()
      .describe("The call will not run on this reply, so an irreversible one is not used up."),
  },
  RAISE_TOLERANCE,
).meta({ id: "GateRequest" });

export const runSchema = lenientObject("the request", {
  id: identifier.describe("The same as run.id in its gate calls."),
  event: oneOf(["start", "end"]),
  reply: anyJson.optional().describe("With end: the run's last words. Only their absence is kept."),
  error: anyJson
    .optional()
    .describe("With end: anything but false, 0 or blank means that it failed."),
  confidence: looseNumber(z.number().min(0).max(1)).optional().describe("With end: the judge's."),
  reasoning: z.string().optional().describe("The judge's reasons, shown if confidence is low."),
}).meta({ id: "RunRequest" });

export const GATE_RESULTS = ["allow", "deny", "escalated"] as const;

export const gateReplySchema = z
  .object({
    result: z.enum(GATE_RESULTS),
    message: z.string().describe("What to do next, ready for the model."),
    escalation: escalationSchema
      .nullable()
      .describe("The approval to redeem, the alert to wait on, or why it is denied."),
    warnings: z.array(z.string()),
  })
  .meta({ id: "GateReply" });

const listedTool = lenientObject(
  "a tool",
  { name: toolName, description: z.string().optional() },
  { shorthand: "name" },
);

export const toolsSchema = exactObject({
  tools: listOf("tools", listedTool, { most: MOST_TOOLS }),
});

export const suspendSchema = exactObject({
  note: nonBlankText(2000).optional().describe("Why, for whoever sees the alert."),
});

export type RunInput = z.output<typeof runSchema>;
