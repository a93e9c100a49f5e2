import { now } from "../../clock";
import { type Repeats, repeatsReason } from "../../escalations/flags";
import type { Organization } from "../../generated/prisma/client";
import { thresholdsOf } from "../../policy/thresholds";
import { plural } from "../../text";
import { groupsWithIds } from "../grouping/browse";
import type { Picked } from "../metrics/activity";
import { costOf, dearest, exampleOf } from "./cost";
import type { Fix, Found } from "./schema";

export function fixForTripping(title: string): Fix {
  return {
    type: "instruction",
    text: `You keep tripping this check: ${title}. Plan your work to stay within it.`,
  };
}

export async function repeats(recent: Picked, organization: Organization): Promise<Found[]> {
  // Once a standing answer takes them, they are still repeats but no longer work.
  const parts = dearest(
    recent.rows.split("group", { least: thresholdsOf(organization).repeatCount }),
  );
  const groups = await groupsWithIds(parts.map(({ value }) => value));
  return parts.flatMap(({ value: id, rows }) => {
    const { title = "", kind, repeats: tallied } = groups.get(id) ?? {};
    if (!tallied) return [];
    const [first, another] = rows.split("agent", { most: 2 });
    const advice = kind === "alert" ? " Change the limit, or what trips it." : "";
    return {
      id: `repeated:${id}`,
      flag: "repeated",
      agent: first && !another ? first.value : null,
      title,
      reason: repeatsReason(tallied as unknown as Repeats) + advice,
      ...costOf(rows),
      items: recent.itemsWhere({ group: id }),
      fix:
        kind === "alert"
          ? fixForTripping(title)
          : { type: "standing_answer", from: exampleOf(rows) },
    };
  });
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
