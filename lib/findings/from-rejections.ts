import type { Filter } from "../escalations/schema/filter";
import { Prisma } from "../generated/prisma/client";
import { aggregateFacts, countWhere } from "../insights/aggregate";
import { countNeeded } from "../insights/agreement/reliability";
import { toListQuery } from "../insights/list-query";
import { thresholdsOf } from "../settings/thresholds";
import { type FindingCandidate, type FindingContext, offerRule } from "./context";
import { type Cost, costColumns, MOST_OF_A_KIND } from "./cost";
import { draftForRejections, readEvidence } from "./drafts";
import { toProposal } from "./proposal";

const { sql } = Prisma;

/** Calls that people always reject, which a rule could turn down without troubling them. */
export async function findRejections(context: FindingContext): Promise<FindingCandidate[]> {
  const { member, recent } = context;
  const { agreement, repeatCount } = thresholdsOf(member.organization);
  const rejected: Filter = { ...recent, only: "rejected" };
  const subjects = await aggregateFacts<Cost & { agent: string; tool: string }>(member, {
    filter: rejected,
    where: sql`e.tool IS NOT NULL`,
    groupBy: { agent: sql`a.name`, tool: sql`e.tool` },
    columns: costColumns(),
    minCount: countNeeded(agreement),
    top: MOST_OF_A_KIND,
  });
  const found: FindingCandidate[] = [];
  for (const { agent, tool, ...cost } of subjects) {
    const id = `always_rejected:${agent}:${tool}`;
    const proposals = await context.propose(tool, [id, cost.count], async () => {
      const cases = await readEvidence(member, { ...rejected, agent, tool });
      const drafts = await draftForRejections(member, agent, cases);
      return drafts.map((draft) => toProposal(cases, draft));
    });
    // The finding stays open until each kind has its rule.
    const proposal =
      proposals.find(({ samples }) => !context.fixes.findDecidingRule(samples)) ?? proposals[0];
    if (!proposal) continue;
    const repeats = await aggregateFacts<{ group: string; count: number }>(member, {
      filter: { ...rejected, agent, tool },
      where: sql`e."groupId" IS NOT NULL`,
      groupBy: { group: sql`e."groupId"` },
      columns: { count: countWhere() },
      minCount: repeatCount,
    });
    found.push({
      id,
      flag: "always_rejected",
      agent,
      title: `Rejected calls of ${tool}`,
      reason: `People rejected ${cost.count} calls of this tool. ${proposal.support} of those calls are alike, and people have never approved a call like them.`,
      ...cost,
      items: toListQuery({ ...rejected, agent, tool }),
      fix: offerRule(proposal),
      samples: proposal.samples,
      groups: new Map(repeats.map(({ group, count }) => [group, count])),
    });
  }
  return found;
}
