import { z } from "zod";
import type { Actor } from "../access/actor";
import { agentNotices, suspensionNotices } from "../deliveries/audience";
import type { SideEffects } from "../escalations/change";
import { unsealedRequest } from "../escalations/present";
import type { AnswerInput } from "../escalations/schema/answer";
import type { EscalationRow } from "../escalations/store/row";
import { now } from "../platform/clock";
import { db, type Statement } from "../platform/db";
import { invalid, Problem } from "../platform/errors";
import { parseInput } from "../platform/input/parse";
import { childAt } from "../platform/json/value";
import { directoryOf } from "../settings/directory";
import { LIMIT_NAMES, type LimitName, limitField } from "../settings/limits";
import { statementsToSetLimit } from "../settings/save";

const RESUME = `
  UPDATE "Meter" SET version = version + 1, "alertId" = NULL, resumptions = resumptions || $4::jsonb
  WHERE "agentId" = $1 AND test = $2 AND "alertId" = $3`;

const STOP = `
  UPDATE "Meter" SET version = version + 1, "alertId" = nullif("alertId", $3), "stopId" = $3
  WHERE "agentId" = $1 AND test = $2`;

async function settingLimit(
  actor: Actor,
  row: EscalationRow,
  subject: string,
  given: number,
): Promise<Statement[]> {
  const name = LIMIT_NAMES.find((known) => known === subject);
  if (!name) throw invalid("limit", "No limit is behind this alert. Resume without one.");
  const { limit } = parseInput(z.object({ limit: limitField(name) }), { limit: given });
  const agent = await db().agent.findUniqueOrThrow({ where: { id: row.agentId } });
  const current = (agent.limits as Partial<Record<LimitName, number>>)[name];
  const tripped = childAt(unsealedRequest(row).alert?.details, "limit");
  if (current !== undefined && current !== tripped && given < current) {
    const message = `Someone has since set this limit to ${current}, which is above yours. Resume without a new one.`;
    throw new Problem("stale", message);
  }
  return statementsToSetLimit(actor, agent, name, limit);
}

/** What deciding one of the gate's alerts does to its agent, in the decision's own transaction. */
export async function planAlertEffects(
  actor: Actor,
  row: EscalationRow,
  { verdict, limit }: AnswerInput,
): Promise<SideEffects> {
  const subject = unsealedRequest(row).alert?.subject ?? "";
  const meter = [row.agentId, row.test, row.id];
  const isSuspension = row.origin === "suspension";
  const directory = await directoryOf(row.organizationId);
  const agent = { name: row.agentName, organizationId: row.organizationId, test: row.test };
  const data = { by: actor.name, escalation: row.id };
  if (verdict === "stop") {
    return {
      statements: [{ text: STOP, values: meter }],
      outbox: isSuspension ? [] : suspensionNotices(row, data, directory),
    };
  }
  const resumption = JSON.stringify({ [subject]: now().getTime() });
  return {
    statements: [
      ...(limit === undefined ? [] : await settingLimit(actor, row, subject, limit)),
      { text: RESUME, values: [...meter, resumption] },
    ],
    outbox: isSuspension ? agentNotices(agent, "resumed", data, directory) : [],
  };
}
