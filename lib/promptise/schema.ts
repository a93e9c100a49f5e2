import { z } from "zod";
import { identifier } from "../escalations/schema/request";
import { anyJson, looseNumber, nonBlankText } from "../platform/input/fields";
import { lenientObject } from "../platform/input/objects";

// Promptise's own shapes. Its releases differ, so unknown fields and values are let through.

const number = looseNumber(z.number());

export const hookSchema = lenientObject("the payload", {
  type: identifier,
  process_id: identifier.optional(),
  process_name: nonBlankText(500).optional(),
  violation: lenientObject("violation", {
    limit_name: identifier,
    limit_value: number.optional(),
    current_value: number.optional(),
    tool_name: z.string().optional(),
  }).optional(),
  anomaly_type: identifier.optional(),
  details: anyJson.optional(),
  confidence: number.optional(),
  reasoning: z.string().optional(),
}).refine((payload) => payload.process_id ?? payload.process_name, {
  path: ["process_id"],
  error: "Expected process_id or process_name.",
});

export type HookPayload = z.output<typeof hookSchema>;

export const approvalRequestSchema = lenientObject("the request", {
  request_id: nonBlankText(400).trim(),
  tool_name: nonBlankText(500),
  arguments: anyJson.optional(),
  agent_id: z.string().optional(),
  caller_user_id: z.string().optional(),
  context_summary: z.string().optional(),
  timestamp: number.optional(),
  timeout: looseNumber(z.number().positive().max(31_536_000))
    .optional()
    .describe("Seconds until it expires."),
  metadata: anyJson.optional(),
}).meta({ id: "PromptiseApprovalRequest" });

export const approvalReplySchema = z
  .object({
    request_id: z.string(),
    approved: z.boolean().optional().describe("Absent while it is pending."),
    modified_arguments: anyJson.optional(),
    reviewer_id: z.string().optional(),
    reason: z.string().optional(),
  })
  .meta({ id: "PromptiseApprovalReply" });

export type ApprovalReply = z.output<typeof approvalReplySchema>;
