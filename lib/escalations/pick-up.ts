import { setTimeout as sleep } from "node:timers/promises";
import type { Actor } from "../access/actor";
import { inBackground } from "../platform/background";
import { now } from "../platform/clock";
import { Problem, type ProblemCode } from "../platform/errors";
import { publish } from "../platform/events/publish";
import { type PresentedEscalation, presentEscalation } from "./present";
import { type PickUp, writePickUps } from "./store/pick-ups";
import type { EscalationRow } from "./store/row";

// Long enough for the reply to leave first, and for many pick-ups to share a statement.
const GATHER_MS = 25;

const unwritten = new Map<string, PickUp>();

async function flushPickUps(): Promise<void> {
  await sleep(GATHER_MS);
  const pickUps = [...unwritten.values()];
  unwritten.clear();
  for (const id of await writePickUps(pickUps)) publish(`organization:${id}`);
}

/** Notes the first time an agent gets an outcome. Only a label on screen, so no reply waits. */
export function notePickUp(actor: Actor, row: EscalationRow): EscalationRow {
  const hasOutcome = row.status === "decided" || row.status === "expired";
  if (actor.id !== row.agentId || !hasOutcome || row.deliveredAt) return row;
  if (unwritten.size === 0) inBackground("note pick-ups", flushPickUps());
  const pickUp = unwritten.get(row.id) ?? { id: row.id, at: now() };
  unwritten.set(row.id, pickUp);
  return { ...row, deliveredAt: pickUp.at };
}

/** The escalation for a reply that the caller will receive. */
export function presentAndPickUp(actor: Actor, row: EscalationRow): PresentedEscalation {
  return presentEscalation(actor, notePickUp(actor, row));
}

/** A refusal that carries the escalation in the way, so that the caller still learns its outcome. */
export function problemWithEscalation(
  actor: Actor,
  row: EscalationRow,
  code: ProblemCode,
  message: string,
): Problem {
  return new Problem(code, message, { escalation: presentAndPickUp(actor, row) });
}

const PAST_TENSE = {
  answer: "answered",
  approve: "approved",
  edit: "edited and approved",
  reject: "rejected",
  resume: "resumed",
  stop: "stopped",
  return: "returned",
} as const;

export function alreadyClosedProblem(actor: Actor, row: EscalationRow): Problem {
  const message = row.verdict
    ? `${row.decidedByName} already ${PAST_TENSE[row.verdict]} this.`
    : `This is no longer waiting for anyone: its status is ${row.status}.`;
  return problemWithEscalation(actor, row, "already_closed", message);
}
