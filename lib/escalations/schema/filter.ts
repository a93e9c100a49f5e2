import { z } from "zod";
import { agentNameField } from "../../access/fields";
import { looseBoolean, looseNumber, oneOf, timestampField } from "../../platform/input/fields";
import {
  ASSIGNMENTS,
  FLAGS,
  GAPS,
  KINDS,
  OVERRIDE_WAYS,
  POPULATIONS,
  STATUSES,
  URGENCIES,
  VIEWS,
} from "../vocabulary";

const band = looseNumber(z.int().min(0).max(10)).optional();

/** Picks escalations, for a list and for every figure alike. */
export const filterFields = {
  view: oneOf(VIEWS).optional().describe("One of the console's lists, in its order."),
  status: oneOf(STATUSES).optional(),
  agent: agentNameField.optional(),
  kind: oneOf(KINDS).optional(),
  urgency: oneOf(URGENCIES).optional(),
  gap: oneOf([...GAPS, "none"]).optional(),
  flag: oneOf(FLAGS).optional(),
  group: z.uuid().optional(),
  agreement: z
    .union([z.uuid(), z.literal("none")])
    .optional()
    .describe("A kind of call or question that a finding is about."),
  tool: z.string().max(500).optional(),
  label: z.string().max(1001).optional().describe("As name=value."),
  q: z
    .string()
    .max(200)
    .optional()
    .describe("Words in the title, questions, answer, tool, key or run id."),
  run: z.string().trim().max(500).optional().describe("A run's id."),
  from: timestampField.optional().describe("Raised at or after."),
  to: timestampField.optional().describe("Raised before."),
  closedFrom: timestampField.optional().describe("Closed at or after."),
  closedTo: timestampField.optional().describe("Closed before."),
  pendingAt: timestampField.optional().describe("Was pending at that instant."),
  dueBefore: timestampField.optional().describe("Its target ran out before."),
  only: oneOf(POPULATIONS).optional().describe("A set that the metrics count."),
  decidedBy: z.uuid().optional().describe("The id of a member or a standing answer."),
  way: oneOf(OVERRIDE_WAYS).optional().describe("How the suggestion was overridden."),
  reviewBand: band.describe("A row of the metrics' overrides.byReviewTime."),
  confidenceBand: band.describe("A row of the metrics' overrides.byConfidence."),
  assigned: oneOf(ASSIGNMENTS).optional().describe("for_me is me, my_teams or nobody."),
  assignee: z.uuid().optional().describe("The id of a member, team or agent."),
  specialist: z.uuid().optional().describe("The id of the agent that was asked first."),
  test: looseBoolean.optional(),
};

export type Filter = z.output<z.ZodObject<typeof filterFields>>;
