import { z } from "zod";
import { type Actor, type MemberActor, requireRole } from "../access/actor";
import { type Ask, askOf } from "../escalations/ask";
import { type PresentedEscalation, presentEscalation } from "../escalations/present";
import { findRelated } from "../escalations/related";
import { answerSchema, versionField } from "../escalations/schema/answer";
import type { StoredRequest } from "../escalations/schema/request";
import { readPage } from "../escalations/store/page";
import { type EscalationRow, WHOLE } from "../escalations/store/row";
import { visibleTo } from "../escalations/visibility";
import { MOST_AT_ONCE, STATUSES } from "../escalations/vocabulary";
import { Prisma } from "../generated/prisma/client";
import { db } from "../platform/db";
import { invalid, PROBLEMS, type ProblemCode } from "../platform/errors";
import { toProblem } from "../platform/failure";
import { listOf } from "../platform/input/fields";
import { exactObject } from "../platform/input/objects";
import { parseInput } from "../platform/input/parse";
import { parseStored } from "../platform/json/parse";
import { shorten } from "../platform/text";
import { answerEscalation } from "./answer";
import { listCautions } from "./cautions";
import { readFirstApproval } from "./two-person";

const idsField = listOf("ids", z.uuid().toLowerCase(), { most: MOST_AT_ONCE });

export const bulkSchema = exactObject({
  ids: idsField,
  answer: answerSchema.describe("Given to each of them. Never an edit or a limit."),
  versions: z
    .record(z.uuid().toLowerCase(), versionField)
    .optional()
    .describe("By id, the version that you read. One that has changed since is left as stale."),
});

export const bulkReplySchema = z
  .object({
    items: z.array(
      z.object({
        id: z.uuid(),
        status: z.enum(STATUSES).optional().describe("Pending if it needs a second approval."),
        problem: z
          .object({ code: z.enum(Object.keys(PROBLEMS) as [ProblemCode]), detail: z.string() })
          .optional()
          .describe("Why this one was left as it is."),
      }),
    ),
  })
  .meta({ id: "BulkReply" });

export type BulkReply = z.output<typeof bulkReplySchema>;

/** Each gets a decision and a history of its own, and one that fails holds up no other. */
export async function answerMany(actor: Actor, body: unknown): Promise<BulkReply> {
  requireRole(actor, "operator");
  const { ids, answer: given, versions } = parseInput(bulkSchema, body);
  if (given.verdict === "edit" || given.limit !== undefined) {
    throw invalid("answer", "An edit or a new limit belongs to one escalation. Send it alone.");
  }
  const items = [...new Set(ids)].map((id) =>
    answerEscalation(actor, id, { ...given, version: versions?.[id] }, { bulk: true }).then(
      ({ status }) => ({ id, status }),
      (error: unknown) => {
        const { code, message } = toProblem(error);
        return { id, problem: { code, detail: message } };
      },
    ),
  );
  return { items: await Promise.all(items) };
}

export interface ComparedEscalation<Escalation = PresentedEscalation> {
  escalation: Escalation;
  /** Masked. It has a title only where the agent wrote one. */
  ask: Ask;
  /** Reasons to look at this one alone. */
  warnings: string[];
  /** What of it is the reader's own doing. */
  own: { decision: boolean; firstApproval: boolean };
}

async function warningsAbout(row: EscalationRow, reader: MemberActor): Promise<string[]> {
  const [related, cautions, notes] = await Promise.all([
    findRelated(row, reader),
    listCautions(row, reader.organization),
    db().historyEntry.findMany({
      where: { escalationId: row.id, event: "noted" },
      orderBy: { id: "asc" },
    }),
  ]);
  const vote = readFirstApproval(row);
  const warnings = [
    ...related.map(
      ({ relation }) =>
        ["approved", "rejected"].includes(relation) && `The same call was ${relation} before.`,
    ),
    ...cautions,
    row.claimedUntil && row.assigneeId !== reader.id && `${row.assigneeName} has claimed it.`,
    vote && vote.arguments !== null && `${vote.by} approved it with changes.`,
    vote?.note && `${vote.by}: ${shorten(vote.note, 200)}`,
    vote?.assumptionWrong && `${vote.by} says that its assumption is wrong.`,
    ...notes.map(
      ({ actorName, detail }) => detail && `${actorName}: ${shorten(JSON.parse(detail).note, 200)}`,
    ),
  ];
  return [...new Set(warnings.filter((warning) => typeof warning === "string"))];
}

/** Those escalations whole, oldest first, to be read side by side. Very large ones cut it short. */
export async function readSideBySide(actor: MemberActor, list = ""): Promise<ComparedEscalation[]> {
  const ids = parseInput(idsField, list.split(",").filter(Boolean));
  const { items } = await readPage<EscalationRow>({
    ...WHOLE,
    conditions: [visibleTo(actor), Prisma.sql`e.id = ANY(${ids}::uuid[])`],
    order: { direction: "ASC" },
    limit: MOST_AT_ONCE,
  });
  return Promise.all(
    items.map(async (row) => ({
      escalation: presentEscalation(actor, row),
      ask: askOf({ ...parseStored<StoredRequest>(row.request), kind: row.kind }),
      own: {
        decision: row.decidedById === actor.id,
        firstApproval: readFirstApproval(row)?.userId === actor.id,
      },
      warnings: await warningsAbout(row, actor),
    })),
  );
}
