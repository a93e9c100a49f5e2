import {
  type Agreement,
  agreementReason,
  type Repeats,
  repeatsReason,
} from "../../escalations/flags";
import type { Filter } from "../../escalations/schema/filter";
import { type Kind, Prisma } from "../../generated/prisma/client";
import { isAlwaysReviewed, isDenied } from "../../policy/capabilities";
import { thresholdsOf } from "../../policy/thresholds";
import { plural } from "../../text";
import { itemsOf, type Measurer } from "../measure";
import { type Cost, costOf, costsBy } from "./cost";
import type { Fix, Found } from "./schema";

const { sql } = Prisma;

export async function repeats(measurer: Measurer, recent: Filter): Promise<Found[]> {
  type Repeated = { group: string; title: string; kind: Kind; repeats: Repeats };
  const by = { group: sql`g.id`, title: sql`g.title`, kind: sql`g.kind`, repeats: sql`g.repeats` };
  const groups = await costsBy<Repeated>(measurer, { ...recent, flag: "repeated" }, by);
  // Once a standing answer takes them, they are still repeats but no longer work.
  const { repeatCount } = thresholdsOf(measurer.actor.organization);
  return groups
    .filter(({ count }) => count >= repeatCount)
    .map((found) => ({
      id: `repeated:${found.group}`,
      flag: "repeated",
      title: found.title,
      reason:
        repeatsReason(found.repeats) +
        (found.kind === "alert" ? " Change the limit, or what trips it." : ""),
      ...costOf(found),
      items: itemsOf({ ...recent, group: found.group }),
      fix:
        found.kind === "alert"
          ? {
              type: "instruction",
              text: `You keep tripping this check: ${found.title}. Plan your work to stay within it.`,
            }
          : { type: "standing_answer", from: found.example },
    }));
}

interface Subject extends Cost {
  name: string;
  tool: string | null;
  group: string | null;
  title: string;
  agreement: Agreement | null;
  said: number;
  allowed: number;
  overridden: number;
  capabilities: unknown;
}

function reasonOf({ agreement, said, allowed }: Subject, flag: Agreement["flag"]): string {
  const isActed = flag === "should_have_acted";
  const sentences = [
    isActed &&
      allowed > 0 &&
      `It asked ${plural(allowed, "time")} to use this tool, which it is already allowed.`,
    isActed &&
      said > 0 &&
      `Reviewers said ${plural(said, "time")} that it could have decided this itself.`,
    agreement?.flag === flag && agreementReason(agreement),
  ];
  return sentences.filter(Boolean).join(" ");
}

function fixForActed(subject: Subject, { actor }: Measurer): Fix {
  const { tool, allowed, example, capabilities, agreement, overridden } = subject;
  const isBarred =
    tool && (isAlwaysReviewed(actor.organization, tool) || isDenied({ capabilities }, tool));
  // "It could have decided this itself" on a rejection is no reason to allow the tool.
  const isDoubted = allowed === 0 && !agreement && overridden > 0;
  if (!tool || isBarred || isDoubted) return { type: "standing_answer", from: example };
  if (allowed === 0) return { type: "allow_tool", tool };
  return {
    type: "instruction",
    text: `You are allowed to call ${tool}. Do not ask for approval first.`,
  };
}

/** One finding for each agent and tool, or agent and group, since the fix is the agent's. */
export async function agreements(
  measurer: Measurer,
  recent: Filter,
  flag: Agreement["flag"],
): Promise<Found[]> {
  const by = {
    name: sql`a.name`,
    tool: sql`CASE WHEN e.kind = 'approval' THEN e.tool END`,
    group: sql`CASE WHEN e.kind <> 'approval' THEN e."groupId" END`,
    agreement: sql`t.agreement`,
    capabilities: sql`a.capabilities`,
  };
  const subjects = await costsBy<Subject>(measurer, { ...recent, flag }, by, {
    title: sql`max(g.title)`,
    overridden: measurer.count({ only: "overridden" }),
    said: sql`(count(*) FILTER (WHERE 'could_have_acted' = ANY(e.feedback)))::int`,
    allowed: sql`(count(*) FILTER (WHERE e."wasAllowed"))::int`,
  });
  return subjects
    .filter(({ tool, group }) => tool || group)
    .map((subject) => {
      const { name: agent, tool, group } = subject;
      const which: Filter = tool ? { kind: "approval", tool } : { group: group ?? undefined };
      return {
        id: `${flag}:${agent}:${tool ?? group}`,
        flag,
        title: tool ? `Approvals of ${tool}` : subject.title,
        reason: reasonOf(subject, flag),
        ...costOf(subject),
        items: itemsOf({ ...recent, flag, agent, ...which }),
        fix:
          flag === "rubber_stamping" ? { type: "check_reviewers" } : fixForActed(subject, measurer),
      };
    });
}

export async function longPending(measurer: Measurer, { agent }: Filter): Promise<Found[]> {
  const filter: Filter = { agent, flag: "long_pending" };
  const agents = await costsBy<{ name: string }>(measurer, filter, { name: sql`a.name` });
  return agents.map((found) => ({
    id: `long_pending:${found.name}`,
    flag: "long_pending",
    title: `${found.name} is kept waiting`,
    reason: `${plural(found.count, "escalation")} ${found.count === 1 ? "is" : "are"} still waiting past the target.`,
    ...costOf(found),
    items: itemsOf({ ...filter, agent: found.name }),
    fix: { type: "answer_now" },
  }));
}
