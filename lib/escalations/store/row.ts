import type { Escalation as EscalationColumns, Evidence } from "../../generated/prisma/client";

export type EvidenceColumns = Omit<Evidence, "escalationId">;

/** Lists leave the evidence out. */
export type Row = EscalationColumns & { agentName: string } & Partial<EvidenceColumns>;

/** The columns that a change of state may write. */
export const STATE_COLUMNS = [
  "status",
  "closedAt",
  "sealed",
  "keyHash",
  "supersededById",
  "verdict",
  "reply",
  "decidedByType",
  "decidedById",
  "decidedByName",
  "overridden",
  "feedback",
  "reviewMs",
  "editHash",
  "acknowledgedAt",
  "redeemBy",
  "redeemedAt",
  "holderHash",
  "resultStatus",
  "resultDetail",
  "resultAt",
] as const satisfies (keyof EscalationColumns)[];

export type State = Pick<EscalationColumns, (typeof STATE_COLUMNS)[number]>;

export const WITH_AGENT = `"Escalation" e JOIN "Agent" a ON a.id = e."agentId"`;
export const WITH_EVIDENCE = `${WITH_AGENT} JOIN "Evidence" v ON v."escalationId" = e.id`;
export const ROW_COLUMNS = `e.*, a.name AS "agentName"`;
export const WHOLE_COLUMNS = `${ROW_COLUMNS}, v.trigger, v.attempts, v.state`;

/** Statements take rows in this order, so that two of them never deadlock. */
export function inLockOrder<Item extends { id: string }>(items: Item[]): Item[] {
  return items.toSorted((left, right) => (left.id < right.id ? -1 : 1));
}
