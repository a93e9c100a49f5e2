import { type Actor, requireRole } from "../access/actor";
import { applyChange, type EscalationChange, findEscalation } from "../escalations/change";
import { alreadyClosedProblem, problemWithEscalation } from "../escalations/pick-up";
import { type AnswerInput, answerOneSchema } from "../escalations/schema/answer";
import type { EscalationRow } from "../escalations/store/row";
import { findAwaitedRow } from "../escalations/wait";
import { planAlertEffects } from "../gate/alert-effects";
import { parseInput } from "../platform/input/parse";
import { commandForRuntime } from "../promptise/command";
import { handBack } from "../routing/assignments";
import { type AnswerSource, planDecision } from "./plan-decision";

function checkAnswer(actor: Actor, row: EscalationRow, body: unknown): AnswerInput {
  if (actor.type === "user" || actor.id !== row.assigneeId) requireRole(actor, "operator");
  if (row.status !== "pending") throw alreadyClosedProblem(actor, row);
  const { version = row.revision, ...input } = parseInput(answerOneSchema, body);
  if (version === row.revision) return input;
  const message =
    "A note was added, or the call was changed, since you read it. Read it again in Holdpoint.";
  throw problemWithEscalation(actor, row, "stale", message);
}

async function planAnswer(
  actor: Actor,
  row: EscalationRow,
  input: AnswerInput,
  source: AnswerSource,
): Promise<EscalationChange> {
  if (actor.type === "agent" && input.verdict === "return") return handBack(actor, row, input.note);
  const decision = await planDecision(actor, row, input, source);
  if (!row.origin) return decision;
  const follow = row.origin === "promptise" ? commandForRuntime : planAlertEffects;
  return { ...decision, ...(await follow(actor, row, input)) };
}

/**
 * Starting from the waiter's copy saves a read, which is a sixth of the time to wake an agent.
 * A change made on an old copy is never written, but a refusal is final. So the copy serves only
 * answers that nothing newer could turn from refused to accepted.
 */
function findUsableCopy(actor: Actor, id: string, body: unknown): EscalationRow | undefined {
  const row = findAwaitedRow(actor, id);
  if (!row || actor.type !== "user" || row.firstApproval || row.origin) return undefined;
  const { data } = answerOneSchema.safeParse(body);
  if (!data || data.arguments !== undefined) return undefined;
  return (data.version ?? row.revision) === row.revision ? row : undefined;
}

/** Whoever loses a race answers again, on what the winner left. */
export async function answerEscalation(
  actor: Actor,
  id: string,
  body: unknown,
  source: AnswerSource = {},
): Promise<EscalationRow> {
  for (let copy = findUsableCopy(actor, id, body); ; copy = undefined) {
    const row = copy ?? (await findEscalation(actor, id));
    const input = checkAnswer(actor, row, body);
    const change = await planAnswer(actor, row, input, source);
    const answered = await applyChange(row, change, actor);
    if (answered) return answered;
  }
}
