import type { Transaction } from "../../platform/db";
import type { EscalationRow } from "./row";

/** Leaves the version alone, so that an alert that keeps recurring can still be answered. */
export async function countOccurrence(transaction: Transaction, id: string): Promise<void> {
  await transaction.escalation.updateMany({
    where: { id },
    data: { occurrences: { increment: 1 } },
  });
}

/** The caller has locked the row. A first reminder that is still to come moves with the target. */
export async function raiseUrgency(
  transaction: Transaction,
  { id, step, nextStepAt }: Pick<EscalationRow, "id" | "step" | "nextStepAt">,
  urgency: EscalationRow["urgency"],
  dueAt: Date,
): Promise<void> {
  await transaction.escalation.updateMany({
    where: { id },
    data: {
      urgency,
      dueAt,
      nextStepAt: step === 0 && nextStepAt ? dueAt : undefined,
      version: { increment: 1 },
    },
  });
}
