import type { AgentActor } from "../access/actor";
import { agentNotices } from "../deliveries/audience";
import { announce } from "../escalations/announce";
import { insertRows } from "../escalations/store/insert";
import { writeWithOutbox } from "../escalations/store/outbox";
import type { Write } from "../escalations/store/row";
import { hotPool, inHotTransaction } from "../platform/db";
import { inTurn } from "../platform/in-turn";
import { enqueueing } from "../platform/outbox";
import { directoryOf } from "../settings/directory";
import type { Trip } from "../settings/limits";
import { type Counted, type Lookup, type Reading, readMeter, writeMeter } from "./meter";

export interface Turn {
  counted?: Counted;
  /** The alert that suspends the agent. */
  suspension?: Write;
  /** The limits that this turn takes to 80%. */
  neared?: Trip[];
}

async function commit(agent: AgentActor, reading: Reading, turn: Turn): Promise<boolean> {
  const { counted = reading, suspension, neared = [] } = turn;
  if (!suspension && neared.length === 0) return writeMeter(hotPool(), agent, reading, counted);

  const directory = await directoryOf(agent.organizationId);
  const notices = neared.flatMap(({ subject, details }) =>
    agentNotices(agent, "budget_warning", { name: subject, ...details }, directory),
  );
  return inHotTransaction(async (connection) => {
    if (!(await writeMeter(connection, agent, reading, counted))) return false;
    if (notices.length > 0) await connection.query(enqueueing(notices));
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
export function takeTurn(
  agent: AgentActor,
  lookup: Lookup,
  decide: (reading: Reading) => Promise<Turn | undefined>,
): Promise<Reading> {
  return inTurn(`meter ${agent.id}`, async () => {
    for (;;) {
      const before = await readMeter(agent, lookup);
      const turn = await decide(before);
      if (!turn) return before;
      const reading = { ...before, alertId: turn.suspension?.row.id ?? before.alertId };
      if (!(await commit(agent, reading, turn))) continue;
      if (turn.suspension) announce(turn.suspension.row);
      return reading;
    }
  });
}
