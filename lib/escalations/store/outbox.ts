import type pg from "pg";
import { hotPool, inHotTransaction } from "../../db";
import { enqueueing } from "../../outbox";
import type { Write } from "./row";

export type Connection = pg.Pool | pg.PoolClient;

type Statement<Items> = (connection: Connection, items: Items) => Promise<boolean[]>;

/** Runs the statement, then queues the deliveries of the items that held. Call it in a transaction. */
export async function writeWithOutbox<One extends Write>(
  connection: Connection,
  items: One[],
  statement: Statement<One[]>,
): Promise<boolean[]> {
  const held = await statement(connection, items);
  const deliveries = items.flatMap(({ outbox }, index) => (held[index] ? outbox : []));
  if (deliveries.length > 0) await connection.query({ name: "enqueue", ...enqueueing(deliveries) });
  return held;
}

/** With nothing to send, the statement is its own transaction. */
export function writeBatch<One extends Write>(
  items: One[],
  statement: Statement<One[]>,
): Promise<boolean[]> {
  if (items.every(({ outbox }) => outbox.length === 0)) return statement(hotPool(), items);
  return inHotTransaction((connection) => writeWithOutbox(connection, items, statement));
}
