import { db, type Transaction } from "../../platform/db";
import { isId } from "../../platform/ids";

/** The group that now holds this one's escalations: itself, unless it was merged. Unauthorised. */
export async function findCurrentGroupId(id: string, client: Transaction = db()): Promise<string> {
  if (!isId(id)) return id;
  const group = await client.group.findUnique({ where: { id }, select: { mergedIntoId: true } });
  return group?.mergedIntoId ?? id;
}
