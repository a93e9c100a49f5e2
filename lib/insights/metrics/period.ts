import type { MemberActor } from "../../access/actor";
import type { Filter } from "../../escalations/schema/filter";

/** From its start, up to but not including its end. */
export interface Period {
  from: Date;
  to: Date;
}

/** Whose escalations a dashboard counts, and over which period. */
export interface MetricsScope {
  member: MemberActor;
  agent?: string;
  period: Period;
}

/** A dashboard compares its period with the same length of time just before. */
export type ComparedPeriod = "current" | "previous";

// A raise counts when it was raised, a decision when it was made, and backlog at an instant.

export function raisedIn({ from, to }: Period): Filter {
  return { from, to };
}

export function closedIn({ from, to }: Period): Filter {
  return { closedFrom: from, closedTo: to };
}

export function pendingAtEnd({ to }: Period): Filter {
  return { pendingAt: to };
}

export function periodBefore({ from, to }: Period): Period {
  return { from: new Date(Math.max(0, 2 * from.getTime() - to.getTime())), to: from };
}

export function ratio(part: number, whole: number): number | null {
  return whole === 0 ? null : part / whole;
}
