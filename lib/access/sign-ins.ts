import { z } from "zod";
import type { SignIn, User } from "../generated/prisma/client";
import { now, secondsFromNow } from "../platform/clock";
import { db } from "../platform/db";
import { publish } from "../platform/events/publish";
import { recordHistory } from "../platform/history";
import { newId } from "../platform/ids";
import { parseInput } from "../platform/input/parse";
import type { Person } from "./actor";
import { checkPassword } from "./check-password";
import { emailField, idField, typedPasswordField } from "./fields";

export const SIGN_IN_SECONDS = 30 * 24 * 3600;

const credentials = z.object({ email: emailField, password: typedPasswordField });

// In order: each of these also claims to be the ones after it.
const BROWSERS = { Edg: "Edge", Firefox: "Firefox", Chrome: "Chrome", Safari: "Safari" };
const SYSTEMS = {
  iPhone: "iPhone",
  iPad: "iPad",
  Android: "Android",
  Windows: "Windows",
  Macintosh: "macOS",
  Linux: "Linux",
};

function describeDevice(userAgent: string): string {
  const find = (names: Record<string, string>): string | undefined =>
    Object.entries(names).find(([mark]) => userAgent.includes(mark))?.[1];
  return [find(BROWSERS) ?? "A browser", find(SYSTEMS)].filter(Boolean).join(" on ");
}

export function asPerson({ id, name, email }: User): Person {
  return { type: "user", id, name, email };
}

/** Returns the id that the session cookie carries. */
export async function openSignIn(input: unknown, userAgent: string): Promise<string> {
  const { email, password } = parseInput(credentials, input);
  return signInAs((await checkPassword(email, password)).id, userAgent);
}

/** For someone who has proved who they are. */
export async function signInAs(userId: string, userAgent: string): Promise<string> {
  const id = newId();
  const device = describeDevice(userAgent);
  await db().$transaction(async (transaction) => {
    const user = await transaction.user.findUniqueOrThrow({ where: { id: userId } });
    await transaction.signIn.deleteMany({ where: { userId, expiresAt: { lt: now() } } });
    const expiresAt = secondsFromNow(SIGN_IN_SECONDS);
    await transaction.signIn.create({
      data: { id, userId, device, createdAt: now(), expiresAt },
    });
    await recordHistory(transaction, asPerson(user), "signed_in", { detail: { device } });
  });
  return id;
}

export async function findSignedInPerson(signInId: string): Promise<Person | null> {
  const user = await db().user.findFirst({
    where: { signIns: { some: { id: signInId, expiresAt: { gt: now() } } } },
  });
  return user && asPerson(user);
}

export function listSignIns(person: Person): Promise<SignIn[]> {
  return db().signIn.findMany({
    where: { userId: person.id, expiresAt: { gt: now() } },
    orderBy: { createdAt: "desc" },
  });
}

export async function endSignIn(person: Person, signInId: unknown): Promise<void> {
  const where = { id: parseInput(idField, signInId), userId: person.id };
  await db().$transaction(async (transaction) => {
    const { count } = await transaction.signIn.deleteMany({ where });
    if (count > 0) await recordHistory(transaction, person, "signed_out");
  });
  publish("settings");
}
