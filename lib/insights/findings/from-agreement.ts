import { db } from "../../db";
import { type Agreement, agreementReason } from "../../escalations/flags";
import type { Filter } from "../../escalations/schema/filter";
import { TOOL_PREFIX } from "../../escalations/store/row";
import type { Organization } from "../../generated/prisma/client";
import { isAlwaysReviewed, isDenied } from "../../policy/capabilities";
import { plural } from "../../text";
import { groupsWithIds } from "../grouping/browse";
import type { Rows } from "../ledger/rows";
import type { Picked } from "../metrics/activity";
import { costOf, dearest, exampleOf } from "./cost";
import type { Fix, Found } from "./schema";

type Flag = Agreement["flag"];

/** One agent's flagged escalations with one tool, or in one group, since the fix is the agent's. */
interface Subject {
  agent: string;
  tool?: string;
  group?: string;
  agreement?: Agreement;
  rows: Rows;
}

function subjectsOf(recent: Rows, flag: Flag, trust: Map<string, Agreement>): Subject[] {
  const trusted = [...trust].flatMap(([subject, agreement]) =>
    agreement.flag === flag ? subject : [],
  );
  const tools = trusted
    .filter((subject) => subject.startsWith(TOOL_PREFIX))
    .map((subject) => subject.slice(TOOL_PREFIX.length));
  const groups = trusted.filter((subject) => !subject.startsWith(TOOL_PREFIX));
  const sides = [
    { by: "tool", prefix: TOOL_PREFIX, agreed: tools, rows: recent.where({ kind: "approval" }) },
    {
      by: "group",
      prefix: "",
      agreed: groups,
      rows: recent.having("kind", (kind) => kind !== "approval"),
    },
  ] as const;
  return sides.flatMap(({ by, prefix, agreed, rows }) => {
    const otherGrounds =
      flag === "should_have_acted"
        ? [rows.where({ said: true }), rows.where({ allowed: true })]
        : [];
    const flagged = rows.joining([rows.among(by, agreed), ...otherGrounds]).distinct();
    return flagged.split(by).flatMap(({ value, rows: ofAll }) =>
      ofAll.split("agent").map(({ value: agent, rows: own }) => {
        return { agent, [by]: value, agreement: trust.get(prefix + value), rows: own };
      }),
    );
  });
}

function reasonOf({ agreement, rows }: Subject, flag: Flag): string {
  const isActed = flag === "should_have_acted";
  const [allowed, said] = [rows.count({ allowed: true }), rows.count({ said: true })];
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

function fixForActed(
  { tool, agreement, rows }: Subject,
  organization: Organization,
  capabilities: unknown,
): Fix {
  const isAllowed = rows.count({ allowed: true }) > 0;
  const isBarred =
    tool && (isAlwaysReviewed(organization, tool) || isDenied({ capabilities }, tool));
  // "It could have decided this itself" on a rejection is no reason to allow the tool.
  const isDoubted = !isAllowed && !agreement && rows.count({ only: "overridden" }) > 0;
  if (!tool || isBarred || isDoubted) return { type: "standing_answer", from: exampleOf(rows) };
  if (!isAllowed) return { type: "allow_tool", tool };
  return {
    type: "instruction",
    text: `You are allowed to call ${tool}. Do not ask for approval first.`,
  };
}

export async function agreements(recent: Picked, organization: Organization): Promise<Found[]> {
  const where = { organizationId: organization.id };
  const [tallied, agents] = await Promise.all([
    db().trust.findMany({ where }),
    db().agent.findMany({ where, select: { name: true, capabilities: true } }),
  ]);
  const trust = new Map(
    tallied.map(({ subject, agreement }) => [subject, agreement as unknown as Agreement]),
  );
  const subjects = (["should_have_acted", "rubber_stamping"] as const).flatMap((flag) =>
    dearest(subjectsOf(recent.rows, flag, trust)).map((subject) => ({ flag, subject })),
  );
  const groups = await groupsWithIds(subjects.flatMap(({ subject }) => subject.group ?? []));
  return subjects.map(({ flag, subject }) => {
    const { agent, tool, group = "", rows } = subject;
    const which: Filter = tool ? { kind: "approval", tool } : { group };
    const capabilities = agents.find(({ name }) => name === agent)?.capabilities ?? {};
    return {
      id: `${flag}:${agent}:${tool ?? group}`,
      flag,
      agent,
      title: tool ? `Approvals of ${tool}` : (groups.get(group)?.title ?? ""),
      reason: reasonOf(subject, flag),
      ...costOf(rows),
      items: recent.itemsWhere({ flag, agent, ...which }),
      fix:
        flag === "rubber_stamping"
          ? { type: "check_reviewers" }
          : fixForActed(subject, organization, capabilities),
    };
  });
}
