import type { MemberActor } from "../access/actor";
import type { Filter } from "../escalations/schema/filter";
import { Prisma } from "../generated/prisma/client";
import { aggregateFacts, countWhere } from "../insights/aggregate";
import type { PastCase } from "../insights/agreement/past-cases";
import { toListQuery } from "../insights/list-query";
import { now } from "../platform/clock";
import { db } from "../platform/db";
import { plural } from "../platform/text";
import { windowStart } from "../settings/thresholds";
import type { RuleDefinition } from "../standing-answers/definition";
import { describeRule } from "../standing-answers/describe";
import { FixesInForce } from "./in-force";
import { type Proposal, rememberProposal } from "./proposal";
import type { DetectedFinding, Fix } from "./schema";

const { sql } = Prisma;

/** A finding as its source reports it, before overlapping ones are joined. */
export interface FindingCandidate extends DetectedFinding {
  /** Where a standing answer is its fix: askings on which to try those in force. */
  samples?: PastCase[];
  /** How many of its escalations each repeated group holds. */
  groups?: Map<string, number>;
}

async function findLastErasure(organizationId: string): Promise<string> {
  const [latest] = await db().$queryRaw<{ id: string | null }[]>`
    SELECT max(id)::text AS id FROM "HistoryEntry"
    WHERE "organizationId" = ${organizationId}::uuid AND event IN ('erased', 'cleared')`;
  return latest?.id ?? "";
}

/** For each tool, a text that changes with each decision on one of its calls. */
async function readDecisionStamps(
  member: MemberActor,
  filter: Filter,
): Promise<Map<string, string>> {
  const rows = await aggregateFacts<{ tool: string; stamp: string }>(member, {
    filter: { ...filter, only: "human_decisions" },
    where: sql`e.tool IS NOT NULL`,
    groupBy: { tool: sql`e.tool` },
    columns: { stamp: sql`count(*) || ' ' || max(e."closedAt")` },
  });
  return new Map(rows.map(({ tool, stamp }) => [tool, stamp]));
}

interface RefusalCount {
  agent: string;
  tool: string;
  count: number;
}

function countRefusals(member: MemberActor, filter: Filter): Promise<RefusalCount[]> {
  return aggregateFacts(member, {
    filter: { ...filter, only: "refused" },
    groupBy: { agent: sql`a.name`, tool: sql`e.tool` },
    columns: { count: countWhere() },
  });
}

/** What the sources of findings share: who is looking, and at which escalations. */
export class FindingContext {
  private constructor(
    readonly member: MemberActor,
    /** The escalations that were raised within the window and reached people. */
    readonly recent: Filter,
    readonly fixes: FixesInForce,
    /** A proposal quotes escalations, so none outlives an erasure. */
    private readonly lastErasure: string,
    private readonly decisionStamps: Map<string, string>,
    private readonly refusals: RefusalCount[],
  ) {}

  static async start(member: MemberActor, agent?: string): Promise<FindingContext> {
    const from = windowStart(member.organization, now());
    const background = await Promise.all([
      FixesInForce.read(member),
      findLastErasure(member.organization.id),
      readDecisionStamps(member, { agent, closedFrom: from }),
      countRefusals(member, { agent, closedFrom: from }),
    ]);
    return new FindingContext(member, { agent, from, only: "for_people" }, ...background);
  }

  /** `state` holds whatever else the proposal depends on. */
  propose<Result extends Proposal | Proposal[]>(
    tool: string | undefined,
    state: unknown[],
    work: () => Promise<Result>,
  ): Promise<Result> {
    const stamps = [this.lastErasure, this.decisionStamps.get(tool ?? "")];
    return rememberProposal(this.member, [...stamps, ...state], work);
  }

  /** What speaks against letting an agent decide these calls. */
  findRefusals(agent: string | undefined, tool: string | undefined): DetectedFinding["contrary"] {
    const count = this.refusals
      .filter((refused) => refused.tool === tool && refused.agent === (agent ?? refused.agent))
      .reduce((total, refused) => total + refused.count, 0);
    if (count === 0) return null;
    const items = toListQuery({ agent, tool, only: "refused", closedFrom: this.recent.from });
    return { count, items };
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
    text: describeRule(rule as RuleDefinition),
    basis,
  };
}
