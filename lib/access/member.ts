import type { Prisma } from "../generated/prisma/client";
import { db } from "../platform/db";
import type { MemberActor } from "./actor";
import { asPerson } from "./sign-ins";

/** The member that the condition finds, as an actor. */
export async function findMemberActor(
  where: Prisma.MembershipWhereInput,
): Promise<MemberActor | undefined> {
  const membership = await db().membership.findFirst({
    where,
    include: { organization: true, user: true, teams: true },
  });
  if (!membership) return undefined;
  const { user, organization, role, teams } = membership;
  return { ...asPerson(user), organization, role, teamIds: teams.map(({ teamId }) => teamId) };
}
