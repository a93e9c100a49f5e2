import { headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import { cache } from "react";
import type { MemberActor, Person } from "@/lib/access/actor";
import { findMembership } from "@/lib/access/organizations";
import { hasRole } from "@/lib/access/roles";
import { findSignedInPerson } from "@/lib/access/sign-ins";
import type { Role } from "@/lib/generated/prisma/enums";
import { isProblem, Problem } from "@/lib/platform/errors";
import { auth } from "./auth";

export interface Session {
  person: Person;
  signInId: string;
}

export const currentSession = cache(async (): Promise<Session> => {
  const signInId = (await auth())?.user?.id;
  const person = signInId && (await findSignedInPerson(signInId));
  if (!person) throw new Problem("unauthenticated", "You are signed out. Sign in to go on.");
  return { person, signInId };
});

export const currentMember = cache(
  async (org: string): Promise<MemberActor> => findMembership((await currentSession()).person, org),
);

/** For pages: turns a refusal into the sign-in page or a 404. */
export async function forPage<Value>(work: Promise<Value>): Promise<Value> {
  try {
    return await work;
  } catch (error) {
    if (!isProblem(error)) throw error;
    if (error.code !== "unauthenticated") notFound();
    const next = (await headers()).get("x-holdpoint-path") ?? "/";
    redirect(next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`);
  }
}

export async function pageMember(
  params: Promise<{ org: string }>,
  needed: Role = "viewer",
): Promise<MemberActor> {
  const member = await forPage(currentMember(decodeURIComponent((await params).org)));
  if (!hasRole(member.role, needed)) notFound();
  return member;
}
