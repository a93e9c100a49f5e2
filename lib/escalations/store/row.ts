import {
  type Escalation as EscalationColumns,
  type Evidence,
  Prisma,
} from "../../generated/prisma/client";
import type { Statement } from "../../platform/db";

import type { NewDelivery } from "../../platform/outbox";
import type { FlagCounts } from "../flags";

export type EvidenceColumns = Omit<Evidence, "escalationId">;

/** Lists leave the evidence out. */
export type EscalationRow = EscalationColumns & { agentName: string } & FlagCounts &
  Partial<EvidenceColumns>;

/**
 * Statements name the columns that this release knows, and never say `*`. A replica then keeps
 * working after a newer one adds a column, which gets its default.
 */
export const KNOWN_COLUMNS = Object.values(Prisma.EscalationScalarFieldEnum);

export function listColumns(names: string[], prefix = ""): string {
  return names.map((name) => `${prefix}"${name}"`).join(", ");
}

/** The columns that a change of state may write. */
export const STATE_COLUMNS = [
  "revision",
  "title",
  "status",
  "closedAt",
  "sealed",
  "keyHash",
  "supersededById",
  "assigneeType",
  "assigneeId",
  "assigneeName",
  "claimedUntil",
  "claimedFrom",
  "snoozedUntil",
  "notified",
  "step",
  "nextStepAt",
  "verdict",
  "reply",
  "decidedByType",
  "decidedById",
  "decidedByName",
  "overridden",
  "overrideWay",
  "feedback",
  "reviewMs",
  "editHash",
  "firstApproval",
  "bulk",
  "words",
  "acknowledgedAt",
  "restoredAt",
  "redeemBy",
  "redeemedAt",
  "holderHash",
  "resultStatus",
  "resultDetail",
  "resultAt",
] as const satisfies (keyof EscalationColumns)[];

/** A row to write, and the deliveries that go in the same transaction. */
export interface EscalationWrite {
  row: EscalationRow;
  outbox: NewDelivery[];
  /** What else changes with it, if it is written. */
  statements?: Statement[];
}

export type EscalationState = Pick<EscalationColumns, (typeof STATE_COLUMNS)[number]>;

/** Outer joins on unique keys, which PostgreSQL drops from a query that does not use them. */
export const JOINS = `
  LEFT JOIN "Agent" a ON a.id = e."agentId"
  LEFT JOIN "Group" g ON g.id = e."groupId"
  LEFT JOIN "AgreedEscalation" agreed ON agreed."escalationId" = e.id
  LEFT JOIN "Agreement" t ON t.id = agreed."agreementId"`;

export const ESCALATIONS = `"Escalation" e ${JOINS}`;

export const JOINED_COLUMNS = `a.name AS "agentName", g.repeats, t.figures AS agreement`;

/** What to read of each escalation. */
export interface ColumnSelection {
  columns: string;
  from: string;
  /** An expression for roughly how large a row is. */
  bytes: string;
}

function sizeOf(...columns: string[]): string {
  return columns.map((column) => `coalesce(octet_length(${column}), 0)`).join(" + ");
}

export const WITHOUT_EVIDENCE: ColumnSelection = {
  columns: `${listColumns(KNOWN_COLUMNS, "e.")}, ${JOINED_COLUMNS}`,
  from: ESCALATIONS,
  bytes: sizeOf("e.request", "e.reply", "e.sealed"),
};

export const WHOLE: ColumnSelection = {
  columns: `${WITHOUT_EVIDENCE.columns}, v.trigger, v.attempts, v.state`,
  from: `${ESCALATIONS} JOIN "Evidence" v ON v."escalationId" = e.id`,
  bytes: `${WITHOUT_EVIDENCE.bytes} + ${sizeOf("v.trigger", "v.attempts", "v.state")}`,
};

/** Statements take rows in this order, so that two of them never deadlock. */
export function inLockOrder<Item extends { id: string }>(items: Item[]): Item[] {
  return items.toSorted((left, right) => (left.id < right.id ? -1 : 1));
}
