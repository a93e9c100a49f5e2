import type { MemberActor } from "../access/actor";
import { unsealedRequest } from "../escalations/present";
import { readRow } from "../escalations/store/read";
import type { EscalationRow } from "../escalations/store/row";
import { dayOf, now } from "../platform/clock";
import { db } from "../platform/db";
import { parseStored } from "../platform/json/parse";
import { childAt, isJsonNumber, type Json, numberText } from "../platform/json/value";
import { directoryOf, isAdmitted } from "../settings/directory";
import type { Limits } from "../settings/limits";
import { BUDGETS, type BudgetName } from "./limits/budget";
import type { AgentStatus } from "./status";

/** A limit that can be raised: what it is now, and the least that lets the work go on. */
export interface Budget {
  limit: number;
  needed: number;
  tripsAgain: boolean;
}

/** What resuming from a pending alert would lead to. */
export interface ResumePreview {
  budget?: Budget;
  /** A Promptise alert, with no runtime saved to carry out the decision. */
  isUnconnected?: boolean;
}

function numberAt(details: Json | undefined, name: string): number | undefined {
  const value = childAt(details, name);
  return isJsonNumber(value) ? Number(numberText(value)) : undefined;
}

async function latestRecurrence({ id }: EscalationRow): Promise<{ details?: Json; at?: Date }> {
  const entry = await db().historyEntry.findFirst({
    where: { escalationId: id, event: "recurred" },
    orderBy: { id: "desc" },
  });
  return { at: entry?.at, ...parseStored<{ details?: Json }>(entry?.detail ?? "{}") };
}

async function predictResume(row: EscalationRow): Promise<ResumePreview> {
  const { type, subject = "", details: first } = unsealedRequest(row).alert ?? {};
  const { details = first, at = row.createdAt } = await latestRecurrence(row);
  const needed = numberAt(details, "value");
  const isToday = dayOf(at) === dayOf(now());
  if (row.origin === "promptise") {
    const isUnconnected = !(await directoryOf(row.organizationId)).runtimeId;
    const limit = numberAt(details, "limit");
    if (type !== "budget" || needed === undefined || limit === undefined) return { isUnconnected };
    // Promptise starts each run's counts afresh.
    const tripsAgain = subject.endsWith("_per_day") && isToday;
    return { isUnconnected, budget: { limit, needed, tripsAgain } };
  }
  if (type !== "budget" || needed === undefined) return {};
  const { limits } = await db().agent.findUniqueOrThrow({ where: { id: row.agentId } });
  const limit = (limits as Limits)[subject as BudgetName];
  if (limit === undefined) return {};
  const isSamePeriod = BUDGETS[subject as BudgetName].period === "run" || isToday;
  return { budget: { limit, needed, tripsAgain: isSamePeriod && needed > limit } };
}

export async function previewResume(row: EscalationRow): Promise<ResumePreview> {
  return row.origin && row.status === "pending" ? predictResume(row) : {};
}

/** An agent's status, with the budget that suspended or stopped it, if one did. */
export type StatusWithBudget = AgentStatus & { budget?: Budget };

export async function addBudget(
  member: MemberActor,
  status: AgentStatus,
): Promise<StatusWithBudget> {
  const row = status.alert && (await readRow(status.alert));
  if (!row || !isAdmitted(member, row.restrictedTo)) return status;
  return { ...status, budget: (await predictResume(row)).budget };
}
