import { z } from "zod";
import { db, type Transaction } from "../platform/db";
import { publish } from "../platform/events/publish";
import { type Author, recordHistory } from "../platform/history";
import { listChanges } from "../platform/history-changes";
import { parseInput } from "../platform/input/parse";
import { parseChange, type Seen } from "../platform/input/rebase";
import type { Person } from "./actor";
import { confirmPassword } from "./check-password";
import { displayNameField, passwordField, typedPasswordField } from "./fields";
import { revokePersonalTokens } from "./keys";
import { hashPassword } from "./passwords";

const passwordChange = z.object({ current: typedPasswordField, password: passwordField });

/** Whoever knew the old password is signed out, but for the sign-in that made the change. */
export async function storePassword(
  transaction: Transaction,
  author: Author,
  change: { email: string; passwordHash: string; keepSignIn?: string },
): Promise<void> {
  const { email, passwordHash, keepSignIn } = change;
  const user = await transaction.user.update({ where: { email }, data: { passwordHash } });
  await transaction.signIn.deleteMany({ where: { userId: user.id, id: { not: keepSignIn } } });
  await transaction.passwordThrottle.deleteMany({ where: { email } });
  await transaction.oneTimeLink.deleteMany({ where: { email, purpose: "password" } });
  await recordHistory(transaction, author, "password_set", { detail: { email } });
}

/** A reset may follow a break-in, so personal tokens end too. Returns how many there were. */
export async function resetPassword(
  transaction: Transaction,
  author: Author,
  { id, email }: { id: string; email: string },
  passwordHash: string,
): Promise<number> {
  await storePassword(transaction, author, { email, passwordHash });
  return revokePersonalTokens(transaction, author, id);
}

export async function changePassword(
  person: Person,
  signInId: string,
  input: unknown,
): Promise<void> {
  const { current, password } = parseInput(passwordChange, input);
  await confirmPassword(person.email, current, "current");
  const passwordHash = await hashPassword(password);
  await db().$transaction((transaction) =>
    storePassword(transaction, person, { email: person.email, passwordHash, keepSignIn: signInId }),
  );
  publish("settings");
}

export async function renamePerson(person: Person, input: unknown, seen?: Seen): Promise<void> {
  await db().$transaction(async (transaction) => {
    const [stored] = await transaction.$queryRaw<[{ name: string }]>`
      SELECT name FROM "User" WHERE id = ${person.id}::uuid FOR NO KEY UPDATE`;
    const { name } = parseChange(z.object({ name: displayNameField }), input, { seen, stored });
    await transaction.user.update({ where: { id: person.id }, data: { name } });
    const changes = listChanges(stored, { name });
    await recordHistory(transaction, person, "renamed", { detail: { name, changes } });
  });
  publish("settings");
}
