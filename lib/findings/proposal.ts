import { LRUCache } from "lru-cache";
import type { MemberActor } from "../access/actor";
import { hasRole } from "../access/roles";
import type { PastCase } from "../insights/agreement/past-cases";
import { singleton } from "../platform/singleton";
import type { NewRule } from "../standing-answers/schema";
import type { DraftedRule } from "./drafts";

const MOST_SAMPLES = 7;

/** What a standing answer could do about a finding. */
export interface Proposal {
  rule?: NewRule;
  /** How many decisions the rule was drawn from. */
  support: number;
  dissents?: number;
  /** The escalation to start a rule from. */
  from: string;
  /** The latest askings, on which the rules in force are tried. */
  samples: PastCase[];
}

export function toProposal(cases: PastCase[], draft?: DraftedRule): Proposal {
  const basis = draft?.evidence ?? cases;
  const example = basis.find(({ decidedByType }) => decidedByType === "user") ?? basis[0];
  return {
    rule: draft?.rule,
    support: draft?.evidence.length ?? 0,
    dissents: draft?.dissents,
    from: example?.id ?? "",
    samples: basis.slice(0, MOST_SAMPLES),
  };
}

const proposals = singleton(
  "proposals",
  () => new LRUCache<string, Promise<object>>({ max: 1000, ttl: 10 * 60_000 }),
);

/** Drafting reads many requests, so it is done again only once `state` changes, as with a new decision. */
export function rememberProposal<Result extends Proposal | Proposal[]>(
  member: MemberActor,
  state: unknown[],
  propose: () => Promise<Result>,
): Promise<Result> {
  const sight = hasRole(member.role, "manager") ? "all" : member.teamIds;
  const { id, thresholds } = member.organization;
  const key = JSON.stringify([id, thresholds, sight, ...state]);
  const known = proposals().get(key) as Promise<Result> | undefined;
  if (known) return known;
  // Kept while it is still being drafted, so that readers who arrive meanwhile share the work.
  const proposal = propose();
  proposals().set(key, proposal);
  proposal.catch(() => proposals().delete(key));
  return proposal;
}
