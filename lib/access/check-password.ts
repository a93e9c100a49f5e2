import type { User } from "../generated/prisma/client";
import { now, secondsFromNow } from "../platform/clock";
import { db } from "../platform/db";
import { invalid, Problem } from "../platform/errors";
import { plural } from "../platform/text";
import { passwordMatches, requirePasswords } from "./passwords";

const MOST_ATTEMPTS = 10;
const WINDOW_SECONDS = 15 * 60;

/** Counted before the check, so that parallel guesses count too. */
async function countAttempt(email: string): Promise<void> {
  await db().passwordThrottle.deleteMany({
    where: { since: { lt: secondsFromNow(-WINDOW_SECONDS) } },
  });
  const { attempts, since } = await db().passwordThrottle.upsert({
    where: { email },
    create: { email, attempts: 1, since: now() },
    update: { attempts: { increment: 1 } },
  });
  if (attempts <= MOST_ATTEMPTS) return;
  const retryAfterSeconds = WINDOW_SECONDS - (now().getTime() - since.getTime()) / 1000;
  const wait = plural(Math.ceil(retryAfterSeconds / 60), "minute");
  throw new Problem("rate_limited", `Too many attempts. Try again in ${wait}.`);
}

async function findUserByPassword(email: string, password: string): Promise<User | undefined> {
  requirePasswords();
  await countAttempt(email);
  const user = await db().user.findUnique({ where: { email } });
  const matches = await passwordMatches(password, user?.passwordHash);
  if (!user || !matches) return undefined;
  await db().passwordThrottle.deleteMany({ where: { email } });
  return user;
}

export async function checkPassword(email: string, password: string): Promise<User> {
  const user = await findUserByPassword(email, password);
  if (!user) throw new Problem("unauthenticated", "Wrong email or password.");
  return user;
}

/** For a form that already knows whose password it asks for, in the field at `path`. */
export async function confirmPassword(
  email: string,
  password: string,
  path: string,
): Promise<User> {
  const user = await findUserByPassword(email, password);
  if (!user) throw invalid(path, "This password is wrong.");
  return user;
}
