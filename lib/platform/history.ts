import type { ActorType, Prisma } from "../generated/prisma/client";
import { now } from "./clock";
import type { Statement, Transaction } from "./db";
import type { HistoryEvent } from "./history-events";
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
  event: HistoryEvent,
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
export async function recordHistory(
  transaction: Transaction,
  author: Author,
  event: HistoryEvent,
  about: About = {},
): Promise<void> {
  await transaction.historyEntry.createMany({ data: historyEntry(author, event, about) });
}

const RECORD = `
  INSERT INTO "HistoryEntry"
    ("organizationId", "escalationId", event, "actorType", "actorId", "actorName", detail, at)
  SELECT "organizationId", "escalationId", event, "actorType", "actorId", "actorName", detail, at
  FROM json_populate_record(NULL::"HistoryEntry", $1)`;

/** The same, for a transaction that is not Prisma's. */
export function historyStatement(author: Author, event: HistoryEvent, about: About): Statement {
  return { text: RECORD, values: [JSON.stringify(historyEntry(author, event, about))] };
}
