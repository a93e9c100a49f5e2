import { z } from "zod";
import type { Organization } from "../generated/prisma/client";
import { db } from "../platform/db";
import { parseInput } from "../platform/input/parse";
import { displayNameField, emailField, passwordField } from "./fields";
import { deadLinkProblem, findLink, insertLink, useUpLink } from "./links";
import { insertOrganizationWithAdmin } from "./organizations";
import { hashPassword } from "./passwords";
import { asPerson } from "./sign-ins";
import { insertUser } from "./users";

const firstAdmin = z.object({
  organization: displayNameField,
  name: displayNameField,
  email: emailField,
  password: passwordField,
});

export async function isSetUp(): Promise<boolean> {
  return (await db().user.findFirst({ select: { id: true } })) !== null;
}

/** Each start prints a link of its own. All stop working once anyone has an account. */
export async function createSetupLink(): Promise<string | null> {
  return (await isSetUp()) ? null : insertLink(db(), { purpose: "setup" });
}

export async function isSetupLink(token: string): Promise<boolean> {
  return (await findLink(token, ["setup"])) !== null && !(await isSetUp());
}

export async function completeSetup(token: string, input: unknown): Promise<Organization> {
  const link = await findLink(token, ["setup"]);
  if (!link) throw deadLinkProblem();
  const { organization, name, email, password } = parseInput(firstAdmin, input);
  const passwordHash = await hashPassword(password);
  return db().$transaction(async (transaction) => {
    await transaction.$executeRaw`LOCK TABLE "User" IN EXCLUSIVE MODE`;
    if ((await transaction.user.count()) > 0) throw deadLinkProblem();
    await useUpLink(transaction, link);
    const user = await insertUser(transaction, { email, name, passwordHash });
    return insertOrganizationWithAdmin(transaction, asPerson(user), organization);
  });
}
