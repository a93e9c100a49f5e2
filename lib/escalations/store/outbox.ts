import type pg from "pg";
import { hotPool, inHotTransaction } from "../../platform/db";
import { enqueueStatement } from "../../platform/outbox";
import type { EscalationWrite } from "./row";

export type Connection = pg.Pool | pg.PoolClient;

type Writer<Items> = (connection: Connection, items: Items) => Promise<boolean[]>;

/** Runs the statement, then what goes with the items that held. Call it in a transaction. */
export async function writeWithOutbox<One extends EscalationWrite>(
  connection: Connection,
  items: One[],
  statement: Writer<One[]>,
): Promise<boolean[]> {
  const held = await statement(connection, items);
  const written = items.filter((_item, index) => held[index]);
  for (const next of written.flatMap(({ statements = [] }) => statements))
    await connection.query(next);
  const deliveries = written.flatMap(({ outbox }) => outbox);
  if (deliveries.length > 0)
    await connection.query({ name: "enqueue", ...enqueueStatement(deliveries) });
  return held;
}

/** With nothing else to do, the statement is its own transaction. */
export function writeBatch<One extends EscalationWrite>(
  items: One[],
  statement: Writer<One[]>,
): Promise<boolean[]> {
  if (items.every(({ outbox, statements }) => outbox.length === 0 && !statements))
    return statement(hotPool(), items);
  return inHotTransaction((connection) => writeWithOutbox(connection, items, statement));
}
