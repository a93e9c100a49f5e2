import type { Actor, AgentActor } from "../access/actor";
import type { RuntimeCommand } from "../deliveries/channels/promptise";
import type { SideEffects } from "../escalations/change";
import { blankToNull } from "../escalations/choices";
import { unsealedRequest } from "../escalations/present";
import type { AnswerInput } from "../escalations/schema/answer";
import type { EscalationRow } from "../escalations/store/row";
import type { Prisma } from "../generated/prisma/client";
import { db } from "../platform/db";
import { invalid } from "../platform/errors";
import { recordHistory, SYSTEM } from "../platform/history";
import { childAt } from "../platform/json/value";
import { decrypt, encrypt } from "../platform/keyring";
import { directoryOf } from "../settings/directory";

function pausedBy(type?: string): RuntimeCommand["paused"] {
  return type === "confidence" ? "mission" : "process";
}

function checkLimit(type: string | undefined, name: string, limit: number): void {
  if (type !== "budget")
    throw invalid("limit", "No limit is behind this alert. Resume without one.");
  const isCount = !name.includes("cost");
  if (limit > 0 && (!isCount || Number.isInteger(limit))) return;
  throw invalid(
    "limit",
    `Expected ${isCount ? "a whole number" : "a number"} above 0, but got ${limit}.`,
  );
}

/** Queues the decision on a Promptise alert for its runtime, if one is saved. */
export async function commandForRuntime(
  _decider: Actor,
  row: EscalationRow,
  { verdict, limit, note }: AnswerInput,
): Promise<SideEffects> {
  const { alert, run } = unsealedRequest(row);
  const { type, subject = "", details } = alert ?? {};
  if (limit !== undefined) checkLimit(type, subject, limit);
  const { organizationId } = row;
  const channelId = (await directoryOf(organizationId)).runtimeId;
  if (!channelId) return {};
  const command: RuntimeCommand = {
    process: { id: run?.id, name: childAt(details, "process") as string | undefined },
    verdict: verdict === "stop" ? "stop" : "resume",
    paused: pausedBy(type),
    budget: limit === undefined ? undefined : { [subject]: limit },
    note: blankToNull(note) ?? undefined,
    raisedAt: row.createdAt.getTime(),
  };
  const payload = encrypt(JSON.stringify(command));
  return {
    outbox: [{ organizationId, channelId, escalationId: row.id, event: "command", payload }],
  };
}

/** An old decision must not resume what has tripped again since. A stop always stands. */
export async function cancelCommands(agent: AgentActor, alertType: string): Promise<void> {
  const channelId = (await directoryOf(agent.organizationId)).runtimeId;
  if (!channelId) return;
  const unsent: Prisma.DeliveryWhereInput = { channelId, status: { in: ["pending", "failed"] } };
  const queued = await db().delivery.findMany({
    where: { ...unsent, escalation: { agentId: agent.id } },
  });
  const outdated = queued.filter(({ payload }) => {
    const { verdict, paused }: RuntimeCommand = JSON.parse(decrypt(payload ?? ""));
    return verdict === "resume" && paused === pausedBy(alertType);
  });
  if (outdated.length === 0) return;
  await db().$transaction(async (transaction) => {
    const cancelled = await transaction.delivery.updateManyAndReturn({
      where: { ...unsent, id: { in: outdated.map(({ id }) => id) } },
      data: { status: "skipped", error: "A newer alert cancelled it." },
    });
    const author = { ...SYSTEM, organization: agent.organization };
    for (const { escalationId } of cancelled) {
      await recordHistory(transaction, author, "command_cancelled", {
        escalationId: escalationId ?? undefined,
      });
    }
  });
}
