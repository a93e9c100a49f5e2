import type { Filter } from "../../escalations/schema/filter";

/** From its start, up to but not including its end. */
export interface Period {
  from: Date;
  to: Date;
}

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
