import type { MemberActor } from "../access/actor";
import { type Repeats, repeatsReason } from "../escalations/flags";
import { groupsWithIds } from "../insights/grouping/browse";
import type { Picked } from "../insights/metrics/activity";
import { now } from "../platform/clock";
import { plural } from "../platform/text";
import { isAlwaysReviewed } from "../settings/capabilities";
import { thresholdsOf } from "../settings/thresholds";
import { costOf, dearest } from "./cost";
import { draftForOneCall, draftForQuestion, readEvidence } from "./drafts";
import { toProposal } from "./proposal";
import type { Fix, Found } from "./schema";
import { type Candidate, offerRule, type Survey } from "./survey";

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

function explainRepeats(tallied: Repeats, reachedPeople: number, isAlert: boolean): string {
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

export async function findRepeats(survey: Survey): Promise<Candidate[]> {
  const { member, recent } = survey;
  // Once a standing answer takes them, they are still repeats but no longer work.
  const least = thresholdsOf(member.organization).repeatCount;
  const parts = dearest(recent.rows.split("group", { least }));
  const groups = await groupsWithIds(parts.map(({ value }) => value));
  const found: Candidate[] = [];
  for (const { value: group, rows } of parts) {
    const { title = "", kind, repeats } = groups.get(group) ?? {};
    if (!repeats) continue;
    const [first, another] = rows.split("agent", { most: 2 });
    const agent = another ? undefined : first?.value;
    const tool = kind === "approval" ? rows.split("tool")[0]?.value : undefined;
    const state = [group, agent, rows.count({ only: "human_decisions" })];
    const needsPerson = tool !== undefined && isAlwaysReviewed(member.organization, tool);
    const proposal =
      kind !== "alert" &&
      !needsPerson &&
      (await survey.propose(tool, state, () => proposeForGroup(member, group, agent)));
    found.push({
      id: `repeated:${group}`,
      flag: "repeated",
      agent: agent ?? null,
      title,
      reason: explainRepeats(repeats as unknown as Repeats, rows.size, kind === "alert"),
      ...costOf(rows),
      items: recent.itemsWhere({ group }),
      contrary: survey.findRefusals(agent, tool),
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

export function longPending(all: Picked): Found[] {
  const late = all.rows.where({ status: "pending", dueBefore: now() });
  return dearest(late.split("agent")).map(({ value: agent, rows }) => ({
    id: `long_pending:${agent}`,
    flag: "long_pending",
    agent,
    title: `${agent} is kept waiting`,
    reason: `${plural(rows.size, "escalation")} ${rows.size === 1 ? "is" : "are"} still waiting past the target.`,
    ...costOf(rows),
    items: all.itemsWhere({ agent, flag: "long_pending" }),
    fix: { type: "answer_now" },
  }));
}
