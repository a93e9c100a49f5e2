import type { Filter } from "../../escalations/schema/filter";

/** From its start, up to but not including its end. */
export interface Period {
  agent?: string;
  from: Date;
  to: Date;
}

// A raise counts when it was raised, a decision when it was made, and backlog at an instant.

export function raisedIn({ agent, from, to }: Period): Filter {
  return { agent, from, to };
}

export function closedIn({ agent, from, to }: Period): Filter {
  return { agent, closedFrom: from, closedTo: to };
}

export function pendingAtEnd({ agent, to }: Period): Filter {
  return { agent, pendingAt: to };
}

export function periodBefore({ agent, from, to }: Period): Period {
  return { agent, from: new Date(Math.max(0, 2 * from.getTime() - to.getTime())), to: from };
}

export function ratio(part: number, whole: number): number | null {
  return whole === 0 ? null : part / whole;
}
