import type { AgentActor } from "../access/actor";
import { agentNotices } from "../deliveries/audience";
import { announceChange } from "../escalations/announce";
import { insertRows } from "../escalations/store/insert";
import { writeWithOutbox } from "../escalations/store/outbox";
import type { EscalationWrite } from "../escalations/store/row";
import { hotPool, inHotTransaction } from "../platform/db";
import { enqueueStatement } from "../platform/outbox";
import { runSerially } from "../platform/run-serially";
import { directoryOf } from "../settings/directory";
import type { FailedCheck } from "../settings/limits";
import {
  type MeterLookup,
  type MeterReading,
  type MeterUpdate,
  readMeter,
  writeMeter,
} from "./meter";

export interface MeterChange {
  counted?: MeterUpdate;
  /** The alert that suspends the agent. */
  suspension?: EscalationWrite;
  /** The limits that this turn takes to 80%. */
  neared?: FailedCheck[];
}

async function commit(
  agent: AgentActor,
  reading: MeterReading,
  turn: MeterChange,
): Promise<boolean> {
  const { counted = reading, suspension, neared = [] } = turn;
  if (!suspension && neared.length === 0) return writeMeter(hotPool(), agent, reading, counted);

  const directory = await directoryOf(agent.organizationId);
  const notices = neared.flatMap(({ subject, details }) =>
    agentNotices(agent, "budget_warning", { name: subject, ...details }, directory),
  );
  return inHotTransaction(async (connection) => {
    if (!(await writeMeter(connection, agent, reading, counted))) return false;
    if (notices.length > 0) await connection.query(enqueueStatement(notices));
    if (!suspension) return true;
    const [inserted] = await writeWithOutbox(connection, [suspension], insertRows);
    if (!inserted) throw new Error("An agent that is not suspended has a pending suspension.");
    return true;
  });
}

/**
 * Reads the agent's meter, decides, and writes over the version that was read. One process's
 * turns queue, so only another replica can make one decide again. Returns what it decided on.
 */
export function changeMeter(
  agent: AgentActor,
  lookup: MeterLookup,
  decide: (reading: MeterReading) => Promise<MeterChange | undefined>,
): Promise<MeterReading> {
  return runSerially(`meter ${agent.id}`, async () => {
    for (;;) {
      const before = await readMeter(agent, lookup);
      const turn = await decide(before);
      if (!turn) return before;
      const reading = { ...before, alertId: turn.suspension?.row.id ?? before.alertId };
      if (!(await commit(agent, reading, turn))) continue;
      if (turn.suspension) announceChange(turn.suspension.row);
      return reading;
    }
  });
}
