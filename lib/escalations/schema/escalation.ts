import { z } from "zod";
import { anyJson } from "../../platform/input/fields";
import {
  FEEDBACK,
  FLAGS,
  GAPS,
  KINDS,
  RESULTS,
  STATUSES,
  URGENCIES,
  VERDICTS,
} from "../vocabulary";
import { echoedFields } from "./request";

const time = z.iso.datetime();

const answer = z
  .object({
    question: z.string(),
    selected: z.array(z.string()),
    values: z
      .array(anyJson)
      .optional()
      .describe("Where options have values: that of each selected option, or else its label."),
    text: z.string().nullable(),
  })
  .meta({ id: "Answer" });

const reply = z.object({
  answers: z.array(answer).nullable(),
  arguments: anyJson.describe("After an edit, the arguments that replace the old. Otherwise null."),
  note: z.string().nullable(),
  assumptionWrong: z.boolean(),
  limit: z.number().optional(),
});

const decision = z
  .object({
    verdict: z.enum(VERDICTS),
    ...reply.shape,
    overridden: z.boolean().nullable().describe("Null where the override rate does not count it."),
    by: z.object({ type: z.enum(["user", "rule", "agent"]), name: z.string() }),
    at: time,
    bulk: z.literal(true).optional().describe("It was one of several, answered at once."),
  })
  .meta({ id: "Decision" });

const firstApproval = z.object({
  by: z.string(),
  at: time,
  arguments: anyJson.describe("Their edit, which the second must send too. Otherwise null."),
  note: z.string().nullable(),
});

export const escalationSchema = z
  .object({
    id: z.uuid(),
    url: z.url().describe("Its page in the console."),
    agent: z.string(),
    kind: z.enum(KINDS),
    status: z.enum(STATUSES),
    version: z.int().describe("Rises when a colleague adds a note or changes the call."),
    title: z.string(),
    urgency: z.enum(URGENCIES),
    gap: z.enum(GAPS).nullable(),
    test: z.boolean(),
    ...echoedFields,
    unknownFields: z
      .record(z.string(), anyJson)
      .optional()
      .describe("What the request held that Holdpoint has no field for, by JSON Pointer."),
    createdAt: time,
    expiresAt: time.nullable(),
    closedAt: time.nullable(),
    occurrences: z.int(),
    origin: z
      .enum(["suspension", "confidence", "promptise"])
      .nullable()
      .describe("The check behind an alert that the agent did not raise itself."),
    supersedes: z.uuid().nullable(),
    supersededBy: z.uuid().nullable(),
    flags: z.array(z.enum(FLAGS)),
    group: z.uuid().nullable().describe("Shared by repeats of one decision. Null until grouped."),
    assignee: z.object({ type: z.enum(["user", "team", "agent"]), name: z.string() }).nullable(),
    claimedUntil: time.nullable().describe("Set while its assignee has only claimed it."),
    snoozedUntil: time.nullable(),
    twoPerson: z
      .object({ first: firstApproval.nullable() })
      .nullable()
      .describe("Set where two people must approve. The first approval decides nothing."),
    routedBy: z.string().nullable().describe("The routing rule's name. Agents are not told."),
    runbook: z.string().nullable(),
    restricted: z.boolean(),
    warnings: z.array(z.string()),
    decision: decision.nullable(),
    feedback: z.array(z.enum(FEEDBACK)),
    withdrawalReason: z.string().nullable(),
    deliveredAt: time.nullable(),
    acknowledgedAt: time.nullable(),
    restoredAt: time
      .nullable()
      .describe(
        "Set on an approval from a backup. It cannot be redeemed until a person confirms it.",
      ),
    redeemBy: time.nullable(),
    redeemedAt: time.nullable(),
    result: z.object({ status: z.enum(RESULTS), detail: anyJson, at: time }).nullable(),
    erased: z
      .enum(["evidence", "everything"])
      .optional()
      .describe("What retention or an admin has removed, if anything."),
    message: z.string().describe("Where the matter stands and what to do, ready for the model."),
  })
  .meta({ id: "Escalation" });

export const escalationPageSchema = z
  .object({ items: z.array(escalationSchema), next: z.string().nullable() })
  .meta({ id: "EscalationPage" });

export type Escalation = z.output<typeof escalationSchema>;
export type Decision = z.output<typeof decision>;
export type FirstApproval = z.output<typeof firstApproval>;
export type Answer = z.output<typeof answer>;
/** What the `reply` column holds once decided. */
export type StoredReply = z.output<typeof reply>;

export interface Page<Item> {
  items: Item[];
  next: string | null;
}
