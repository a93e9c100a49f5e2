import type { MemberActor } from "../access/actor";
import type { PastCase } from "../insights/agreement/past-cases";
import { sum } from "../insights/ledger/scans";
import type { Picked } from "../insights/metrics/activity";
import { plural } from "../platform/text";
import type { Definition } from "../standing-answers/definition";
import { describeRule } from "../standing-answers/describe";
import type { FixesInForce } from "./in-force";
import { type Proposal, rememberProposal } from "./proposal";
import type { Fix, Found } from "./schema";

/** A finding as its source reports it, before overlapping ones are joined. */
export interface Candidate extends Found {
  /** Where a standing answer is its fix: askings on which to try those in force. */
  samples?: PastCase[];
  /** How many of its escalations each repeated group holds. */
  groups?: Map<string, number>;
}

/** What the sources of findings share: who is looking, and at which escalations. */
export class Survey {
  /** Those raised within the window that reached people. */
  readonly recent: Picked;
  /** For each tool, a number that changes with each decision on it. */
  private readonly stamps = new Map<string, number>();

  constructor(
    readonly member: MemberActor,
    readonly all: Picked,
    from: Date,
    readonly fixes: FixesInForce,
    /** A proposal quotes escalations, so none outlives an erasure. */
    private readonly lastErasure: string,
  ) {
    this.recent = all.where({ from, only: "for_people" });
    const decided = all.rows.where({ only: "human_decisions" });
    for (const { value, rows } of decided.split("tool")) {
      this.stamps.set(value, sum(rows.values("closedAt")));
    }
  }

  /** `state` holds whatever else the proposal depends on. */
  propose<Result extends Proposal | Proposal[]>(
    tool: string | undefined,
    state: unknown[],
    work: () => Promise<Result>,
  ): Promise<Result> {
    const stamps = [this.lastErasure, this.stamps.get(tool ?? "")];
    return rememberProposal(this.member, [...stamps, ...state], work);
  }

  /** What speaks against letting an agent decide these calls. */
  findRefusals(agent: string | undefined, tool: string | undefined): Found["contrary"] {
    if (tool === undefined) return null;
    const refused = this.all.where({ tool, only: "refused", ...(agent && { agent }) });
    return refused.rows.size > 0 ? { count: refused.rows.size, items: refused.items } : null;
  }
}

/** The drafted rule, or else the way to write one by hand. */
export function offerRule({ rule, support, dissents, from }: Proposal): Fix {
  if (!rule) return { type: "write_answer", from };
  const dissent = dissents ? ` People gave a different answer ${plural(dissents, "time")}.` : "";
  const basis = `It is based on ${plural(support, "decision")}.${dissent}`;
  return {
    type: "standing_answer",
    from,
    draft: rule,
    text: describeRule(rule as Definition),
    basis,
  };
}
