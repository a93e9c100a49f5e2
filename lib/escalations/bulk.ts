import { z } from "zod";
import { type Actor, type MemberActor, requireRole } from "../access/actor";
import { invalid, PROBLEMS, type ProblemCode } from "../errors";
import { toProblem } from "../failure";
import { Prisma } from "../generated/prisma/client";
import { listOf } from "../input/fields";
import { exactObject } from "../input/objects";
import { parseInput } from "../input/parse";
import { answer } from "./answer";
import { type Outgoing, present } from "./present";
import { findRelated } from "./related";
import { answerSchema } from "./schema/answer";
import { readPage } from "./store/page";
import { type Row, WHOLE } from "./store/row";
import { visibleTo } from "./store/views";
import { MOST_AT_ONCE, STATUSES } from "./vocabulary";

const idsField = listOf("ids", z.uuid().toLowerCase(), { most: MOST_AT_ONCE });

export const bulkSchema = exactObject({
  ids: idsField,
  answer: answerSchema.describe("Given to each of them. Never an edit or a limit."),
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
  const { ids, answer: given } = parseInput(bulkSchema, body);
  if (given.verdict === "edit" || given.limit !== undefined) {
    throw invalid("answer", "An edit or a new limit belongs to one escalation. Send it alone.");
  }
  const items = [...new Set(ids)].map((id) =>
    answer(actor, id, given, { bulk: true }).then(
      ({ status }) => ({ id, status }),
      (error: unknown) => {
        const { code, message } = toProblem(error);
        return { id, problem: { code, detail: message } };
      },
    ),
  );
  return { items: await Promise.all(items) };
}

export interface Compared<Escalation = Outgoing> {
  escalation: Escalation;
  /** How the same call went elsewhere, if a person has already decided it. */
  before?: "approved" | "rejected";
}

/** Those escalations whole, oldest first, to be read side by side. Very large ones cut it short. */
export async function readSideBySide(actor: MemberActor, list = ""): Promise<Compared[]> {
  const ids = parseInput(idsField, list.split(",").filter(Boolean));
  const { items } = await readPage<Row>({
    ...WHOLE,
    conditions: [visibleTo(actor), Prisma.sql`e.id = ANY(${ids}::uuid[])`],
    order: { direction: "ASC" },
    limit: MOST_AT_ONCE,
  });
  return Promise.all(
    items.map(async (row) => {
      const relations = (await findRelated(row, actor)).map(({ relation }) => relation);
      const before = (["approved", "rejected"] as const).find((one) => relations.includes(one));
      return { escalation: present(actor, row), before };
    }),
  );
}
