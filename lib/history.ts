import { now } from "./clock";
import type { Transaction } from "./db";
import type { ActorType, Prisma } from "./generated/prisma/client";
import { stringifyJson } from "./json/stringify";

export interface Author {
  type: ActorType;
  id: string | null;
  name: string;
  organization?: { id: string };
}

export const SYSTEM: Author = { type: "system", id: null, name: "Holdpoint" };

interface About {
  escalationId?: string;
  /** Holds no secret. */
  detail?: object;
}

export function historyEntry(
  author: Author,
  event: string,
  about: About,
): Prisma.HistoryEntryCreateManyInput {
  return {
    organizationId: author.organization?.id,
    escalationId: about.escalationId,
    event,
    actorType: author.type,
    actorId: author.id,
    actorName: author.name,
    detail: about.detail && stringifyJson(about.detail),
    at: now(),
  };
}

/** Writes a history entry in the transaction that makes the change. */
export async function record(
  transaction: Transaction,
  author: Author,
  event: string,
  about: About = {},
): Promise<void> {
  await transaction.historyEntry.createMany({ data: historyEntry(author, event, about) });
}
