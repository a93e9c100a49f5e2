import { type Agreement, agreementReason } from "../escalations/flags";
import type { Filter } from "../escalations/schema/filter";
import { SAID_COULD_HAVE_ACTED } from "../escalations/store/filters";
import { type Agent, Prisma } from "../generated/prisma/client";
import { ALL_ROWS, aggregateEscalations, countWhere } from "../insights/aggregate";
import { splitBy } from "../insights/agreement/past-cases";
import { groupsWithIds } from "../insights/grouping/browse";
import { toListQuery } from "../insights/list-query";
import { db } from "../platform/db";
import { plural } from "../platform/text";
import { capabilityFor, isIrreversible } from "../settings/capabilities";
import { type FindingCandidate, type FindingContext, offerRule } from "./context";
import { type Cost, costColumns, MOST_OF_A_KIND } from "./cost";
import { draftForCalls, draftForQuestion, isOnlyCall, readEvidence } from "./drafts";
import { toProposal } from "./proposal";

const { sql } = Prisma;

type Flag = Agreement["flag"];

/** One agent's flagged escalations of one kind of call or question, in one group. */
interface Part extends Cost {
  agent: string;
  tool: string | null;
  /** Null for calls that are not repeats, which have a group each. */
  group: string | null;
  agreementId: string | null;
  agreement: Agreement | null;
  said: number;
  allowed: number;
  decided: number;
}

function measureParts({ member, recent }: FindingContext, flag: Flag): Promise<Part[]> {
  const countOf = (condition: Prisma.Sql) => sql`(count(*) FILTER (WHERE ${condition}))::int`;
  return aggregateEscalations<Part>(member, {
    filter: { ...recent, flag },
    groupBy: {
      agent: sql`a.name`,
      tool: sql`CASE WHEN e.kind = 'approval' THEN e.tool END`,
      group: sql`CASE WHEN e.kind <> 'approval' OR g.repeats IS NOT NULL THEN e."groupId" END`,
      agreementId: sql`t.id`,
      agreement: sql`t.figures`,
    },
    columns: {
      ...costColumns(),
      said: countOf(SAID_COULD_HAVE_ACTED),
      allowed: countOf(sql`e."wasAllowed"`),
      decided: countWhere({ only: "human_decisions" }),
    },
    top: ALL_ROWS,
  });
}

/** All the parts of one subject, added up. */
function joinParts(parts: Part[]): Part & Pick<FindingCandidate, "groups"> {
  const whole = { ...(parts[0] as Part), groups: new Map<string, number>() };
  for (const name of [
    "count",
    "waitingSeconds",
    "reviewSeconds",
    "said",
    "allowed",
    "decided",
  ] as const) {
    whole[name] = parts.reduce((total, part) => total + part[name], 0);
  }
  for (const { group, count } of parts) if (group) whole.groups.set(group, count);
  return whole;
}

function explain({ agreement, said, allowed }: Part, flag: Flag): string {
  const isActed = flag === "should_have_acted";
  const sentences = [
    isActed &&
      allowed > 0 &&
      `The agent asked ${plural(allowed, "time")} to use this tool, which it is already allowed to use.`,
    isActed &&
      said > 0 &&
      `Reviewers said ${plural(said, "time")} that the agent could have decided this itself.`,
    agreement?.flag === flag && agreementReason(agreement),
  ];
  return sentences.filter(Boolean).join(" ");
}

async function chooseFix(
  context: FindingContext,
  part: Part,
  filter: Filter,
  agent: Agent,
): Promise<Pick<FindingCandidate, "fix" | "samples">> {
  const { member } = context;
  const tool = part.tool ?? undefined;
  if (tool && part.allowed > 0 && capabilityFor(member.organization, agent, tool) === "allow") {
    const text = `You are allowed to call ${tool}. Do not ask for approval first.`;
    return { fix: { type: "instruction", text } };
  }
  const state = [{ ...filter, from: null }, part.count, part.decided];
  const proposal = await context.propose(tool, state, async () => {
    const cases = await readEvidence(member, filter);
    if (tool) return toProposal(cases, await draftForCalls(member, agent.name, cases));
    // Answers that went against the agent are not flagged, but they count against a rule.
    const { group } = filter;
    const answered = await readEvidence(member, {
      agent: agent.name,
      group,
      only: "human_decisions",
    });
    return toProposal(cases, draftForQuestion(member, agent.name, answered));
  });
  const { where, free } = proposal.rule?.match ?? {};
  const takesNoArguments = where?.length === 0 && free?.length === 0;
  const isProven = part.agreement?.flag === "should_have_acted";
  const [call] = proposal.samples;
  const mayAllow = tool && call && takesNoArguments && isProven && !isIrreversible(agent, tool);
  if (mayAllow && (await isOnlyCall(member, agent.name, call))) {
    return { fix: { type: "allow_tool", tool } };
  }
  return { fix: offerRule(proposal), samples: proposal.samples };
}

/** One finding for each agent and kind of call or question, since the fix is that agent's. */
export async function findAgreements(
  context: FindingContext,
  flag: Flag,
): Promise<FindingCandidate[]> {
  const { member, recent } = context;
  const idOf = ({ agent, tool, group, agreementId }: Part): string =>
    [flag, agent, tool ?? group, agreementId].filter(Boolean).join(":");
  const parts = (await measureParts(context, flag)).filter(({ tool, group }) => tool ?? group);
  const subjects = splitBy(parts, idOf)
    .map(([, own]) => joinParts(own))
    .sort((left, right) => right.waitingSeconds - left.waitingSeconds)
    .slice(0, MOST_OF_A_KIND);
  const [agents, groups] = await Promise.all([
    db().agent.findMany({ where: { organizationId: member.organization.id } }),
    groupsWithIds(subjects.flatMap(({ group }) => group ?? [])),
  ]);
  const found: FindingCandidate[] = [];
  for (const subject of subjects) {
    const { agent, tool, group, count, waitingSeconds, reviewSeconds } = subject;
    const which: Filter = tool ? { kind: "approval", tool } : { group: group ?? "" };
    const own: Filter = { flag, agent, ...which, agreement: subject.agreementId ?? "none" };
    const settings = agents.find(({ name }) => name === agent) as Agent;
    found.push({
      id: idOf(subject),
      flag,
      agent,
      title: tool ? `Approvals of ${tool}` : (groups.get(group ?? "")?.title ?? ""),
      reason: explain(subject, flag),
      ...{ count, waitingSeconds, reviewSeconds },
      items: toListQuery({ ...recent, ...own }),
      contrary: context.findRefusals(agent, tool ?? undefined),
      groups: subject.groups,
      ...(flag === "rubber_stamping"
        ? { fix: { type: "check_reviewers" } }
        : await chooseFix(context, subject, { ...recent, ...own }, settings)),
    });
  }
  return found;
}
