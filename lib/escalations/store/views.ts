import { Prisma } from "../../generated/prisma/client";
import type { View } from "../vocabulary";
import type { Order } from "./page";

// Conditions are spelled out, as the partial indexes spell them, so that the planner uses those.

export const AWAITS_ACKNOWLEDGEMENT = Prisma.sql`e.status IN ('decided', 'expired')
  AND e."acknowledgedAt" IS NULL AND e."supersededById" IS NULL`;

export const NOT_ON_HOLD = Prisma.sql`(e."restoredAt" IS NULL OR e.status <> 'decided')`;

export const VIEW_QUERIES: Record<View, { condition: Prisma.Sql; order: Order }> = {
  inbox: {
    condition: Prisma.sql`e.status = 'pending' AND e."snoozedUntil" IS NULL`,
    order: { by: "urgency", direction: "ASC" },
  },
  snoozed: {
    condition: Prisma.sql`e.status = 'pending' AND e."snoozedUntil" IS NOT NULL`,
    order: { by: "urgency", direction: "ASC" },
  },
  all: { condition: Prisma.sql`TRUE`, order: { direction: "DESC" } },
  history: {
    condition: Prisma.sql`e."closedAt" IS NOT NULL`,
    order: { by: "closedAt", direction: "DESC" },
  },
  not_picked_up: {
    condition: Prisma.sql`e.status = 'decided' AND e."deliveredAt" IS NULL
      AND e."acknowledgedAt" IS NULL AND e."supersededById" IS NULL`,
    order: { by: "closedAt", direction: "ASC" },
  },
  on_hold: {
    condition: Prisma.sql`e."restoredAt" IS NOT NULL AND e.status = 'decided' AND e."supersededById" IS NULL`,
    order: { by: "closedAt", direction: "ASC" },
  },
  outcome_unknown: {
    condition: Prisma.sql`e."redeemedAt" IS NOT NULL AND e."resultStatus" IS NULL`,
    order: { by: "closedAt", direction: "ASC" },
  },
};
