import { countNeeded } from "../insights/agreement/reliability";
import { thresholdsOf } from "../settings/thresholds";
import { costOf, dearest } from "./cost";
import { draftForRejections, readEvidence } from "./drafts";
import { toProposal } from "./proposal";
import { type Candidate, offerRule, type Survey } from "./survey";

/** Calls that people always reject, which a rule could turn down without troubling them. */
export async function findRejections(survey: Survey): Promise<Candidate[]> {
  const { member, recent } = survey;
  const { agreement, repeatCount } = thresholdsOf(member.organization);
  const least = countNeeded(agreement);
  const rejected = recent.where({ only: "rejected" });
  const subjects = rejected.rows
    .split("agent", { least })
    .flatMap(({ value: agent, rows }) =>
      rows.split("tool", { least }).map(({ value: tool, rows }) => ({ agent, tool, rows })),
    );
  const found: Candidate[] = [];
  for (const { agent, tool, rows } of dearest(subjects)) {
    const id = `always_rejected:${agent}:${tool}`;
    const proposals = await survey.propose(tool, [id, rows.size], async () => {
      const cases = await readEvidence(member, { ...rejected.filter, agent, tool });
      const drafts = await draftForRejections(member, agent, cases);
      return drafts.map((draft) => toProposal(cases, draft));
    });
    // The finding stays open until each kind has its rule.
    const proposal =
      proposals.find(({ samples }) => !survey.fixes.findDecidingRule(samples)) ?? proposals[0];
    if (!proposal) continue;
    const repeats = rows.split("group", { least: repeatCount });
    found.push({
      id,
      flag: "always_rejected",
      agent,
      title: `Rejected calls of ${tool}`,
      reason: `People rejected ${rows.size} calls of this tool. ${proposal.support} of those calls are alike, and people have never approved a call like them.`,
      ...costOf(rows),
      items: rejected.itemsWhere({ agent, tool }),
      fix: offerRule(proposal),
      samples: proposal.samples,
      groups: new Map(repeats.map(({ value, rows: own }) => [value, own.size])),
    });
  }
  return found;
}
