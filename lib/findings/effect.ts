import { z } from "zod";
import type { MemberActor } from "../access/actor";
import { type Filter, filterFields } from "../escalations/schema/filter";
import { Prisma } from "../generated/prisma/client";
import { aggregateEscalations, countWhere } from "../insights/aggregate";
import { DAY_MS, now } from "../platform/clock";
import { parseInput } from "../platform/input/parse";
import { thresholdsOf, windowStart } from "../settings/thresholds";
import type { DetectedFinding, Finding } from "./schema";

/** How many like these reached people in the window before the fix, and how many since. */
export async function measureEffect(
  member: MemberActor,
  found: DetectedFinding,
  fixedAt: Date,
): Promise<Finding["effect"]> {
  const { organization } = member;
  // The flag itself can lift while the escalations go on coming.
  const { flag, from, ...alike } = parseInput(z.object(filterFields), found.items);
  const filter: Filter = {
    ...alike,
    ...(flag === "long_pending" && { only: "past_target" }),
    from: windowStart(organization, fixedAt),
  };
  const [counts] = (await aggregateEscalations(member, {
    filter,
    columns: {
      before: countWhere({ to: fixedAt }),
      after: countWhere({ from: fixedAt }),
      first: Prisma.sql`min(e."createdAt")`,
    },
  })) as [{ before: number; after: number; first: Date | null }];
  const daysBefore = Math.max(
    1,
    (fixedAt.getTime() - (counts.first ?? fixedAt).getTime()) / DAY_MS,
  );
  const before = {
    count: counts.before,
    days: Math.min(daysBefore, thresholdsOf(organization).windowDays),
  };
  const after = { count: counts.after, days: (now().getTime() - fixedAt.getTime()) / DAY_MS };
  return {
    before,
    after,
    fell: after.days < 1 ? null : after.count / after.days < before.count / before.days,
  };
}
