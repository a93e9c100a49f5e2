import type { Verdict } from "../generated/prisma/enums";
import { now } from "../platform/clock";
import type { Author } from "../platform/history";
import { stringifyJson } from "../platform/json/stringify";
import type { StoredReply } from "./schema/escalation";
import { withWordsOfReply } from "./search";
import type { EscalationRow, EscalationState } from "./store/row";
import { isApproved } from "./vocabulary";

/** What every decision writes, whether a person or a standing answer made it. `reply` is masked. */
export function decidedState(
  { words }: EscalationRow,
  author: Author,
  { verdict, reply }: { verdict: Verdict; reply: StoredReply },
  validFor?: number,
): Partial<EscalationState> {
  const closedAt = now();
  const lapses = isApproved(verdict) && validFor;
  return {
    status: "decided",
    closedAt,
    verdict,
    reply: stringifyJson(reply),
    words: withWordsOfReply(words, reply),
    decidedByType: author.type,
    decidedById: author.id,
    decidedByName: author.name,
    restoredAt: null,
    redeemBy: lapses ? new Date(closedAt.getTime() + validFor * 1000) : null,
  };
}
