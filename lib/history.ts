import { now } from "./clock";
import type { Transaction } from "./db";
import type { ActorType } from "./generated/prisma/enums";
import { stringifyJson } from "./json/stringify";

export interface Author {
  type: ActorType;
  id: string | null;
  name: string;
  organization?: { id: string };
}

export const SYSTEM: Author = { type: "system", id: null, name: "Holdpoint" };

/** Writes a history entry in the transaction that makes the change. `detail` holds no secret. */
export async function record(
  transaction: Transaction,
  author: Author,
  event: string,
  about: { escalationId?: string; detail?: object } = {},
): Promise<void> {
  await transaction.historyEntry.createMany({
    data: {
      organizationId: author.organization?.id,
      escalationId: about.escalationId,
      event,
      actorType: author.type,
      actorId: author.id,
      actorName: author.name,
      detail: about.detail && stringifyJson(about.detail),
      at: now(),
    },
  });
}
