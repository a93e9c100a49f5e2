import type { MemberActor } from "../access/actor";
import { type RepeatCount, repeatsReason } from "../escalations/flags";
import { Prisma } from "../generated/prisma/client";
import { aggregateFacts, countWhere } from "../insights/aggregate";
import { groupsWithIds } from "../insights/grouping/browse";
import { toListQuery } from "../insights/list-query";
import { plural } from "../platform/text";
import { isAlwaysReviewed } from "../settings/capabilities";
import { thresholdsOf } from "../settings/thresholds";
import { type FindingCandidate, type FindingContext, offerRule } from "./context";
import { type Cost, costColumns, MOST_OF_A_KIND } from "./cost";
import { draftForOneCall, draftForQuestion, readEvidence } from "./drafts";
import { toProposal } from "./proposal";
import type { DetectedFinding, Fix } from "./schema";

const { sql } = Prisma;

export function fixForTripping(title: string): Fix {
  return {
    type: "instruction",
    text: `You keep tripping this check: ${title}. Plan your work to stay within it.`,
  };
}

function fixForAsking(tool: string): Fix {
  return {
    type: "instruction",
    text: `Every call of ${tool} needs a person. Do not ask for the same call again unless you must.`,
  };
}

function explainRepeats(tallied: RepeatCount, reachedPeople: number, isAlert: boolean): string {
  const sentences = [
    repeatsReason(tallied),
    reachedPeople < tallied.count &&
      `This finding counts only the ${reachedPeople} that reached people.`,
    isAlert && "Change the limit, or change what the agent does to reach it.",
  ];
  return sentences.filter(Boolean).join(" ");
}

async function proposeForGroup(member: MemberActor, group: string, agent?: string) {
  const decided = await readEvidence(member, { group, agent, only: "human_decisions" });
  if (decided.length === 0) return toProposal(await readEvidence(member, { group, agent }));
  const draft =
    decided[0]?.kind === "approval"
      ? await draftForOneCall(member, agent, decided)
      : draftForQuestion(member, agent, decided);
  return toProposal(decided, draft);
}

interface RepeatedGroup extends Cost {
  group: string;
  /** Null if several agents asked. */
  onlyAgent: string | null;
  commonestTool: string | null;
  decided: number;
}

function readRepeatedGroups({ member, recent }: FindingContext): Promise<RepeatedGroup[]> {
  return aggregateFacts(member, {
    filter: { ...recent, flag: "repeated" },
    groupBy: { group: sql`e."groupId"` },
    columns: {
      ...costColumns(),
      onlyAgent: sql`CASE WHEN min(a.name) = max(a.name) THEN min(a.name) END`,
      commonestTool: sql`mode() WITHIN GROUP (ORDER BY e.tool)`,
      decided: countWhere({ only: "human_decisions" }),
    },
    // Once a standing answer takes them, they are still repeats but no longer work.
    minCount: thresholdsOf(member.organization).repeatCount,
    top: MOST_OF_A_KIND,
  });
}

export async function findRepeats(context: FindingContext): Promise<FindingCandidate[]> {
  const { member, recent } = context;
  const rows = await readRepeatedGroups(context);
  const groups = await groupsWithIds(rows.map(({ group }) => group));
  const found: FindingCandidate[] = [];
  for (const { group, onlyAgent, commonestTool, decided, ...cost } of rows) {
    const { title = "", kind, repeats } = groups.get(group) ?? {};
    if (!repeats) continue;
    const agent = onlyAgent ?? undefined;
    const tool = kind === "approval" ? (commonestTool ?? undefined) : undefined;
    const state = [group, agent, decided];
    const needsPerson = tool !== undefined && isAlwaysReviewed(member.organization, tool);
    const proposal =
      kind !== "alert" &&
      !needsPerson &&
      (await context.propose(tool, state, () => proposeForGroup(member, group, agent)));
    found.push({
      id: `repeated:${group}`,
      flag: "repeated",
      agent: agent ?? null,
      title,
      reason: explainRepeats(repeats as unknown as RepeatCount, cost.count, kind === "alert"),
      ...cost,
      items: toListQuery({ ...recent, group }),
      contrary: context.findRefusals(agent, tool),
      fix: proposal
        ? offerRule(proposal)
        : needsPerson
          ? fixForAsking(tool)
          : fixForTripping(title),
      samples: proposal ? proposal.samples : undefined,
    });
  }
  return found;
}

export async function findLongPending({
  member,
  recent,
}: FindingContext): Promise<DetectedFinding[]> {
  const rows = await aggregateFacts<Cost & { agent: string }>(member, {
    filter: { agent: recent.agent, flag: "long_pending" },
    groupBy: { agent: sql`a.name` },
    columns: costColumns(),
    top: MOST_OF_A_KIND,
  });
  return rows.map(({ agent, ...cost }) => ({
    id: `long_pending:${agent}`,
    flag: "long_pending",
    agent,
    title: `${agent} is kept waiting`,
    reason: `${plural(cost.count, "escalation")} ${cost.count === 1 ? "is" : "are"} still waiting past the target.`,
    ...cost,
    items: toListQuery({ agent, flag: "long_pending" }),
    fix: { type: "answer_now" },
  }));
}
