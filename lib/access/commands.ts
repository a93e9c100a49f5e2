import { z } from "zod";
import type { Organization, User } from "../generated/prisma/client";
import { config } from "../platform/config";
import { db, type Transaction } from "../platform/db";
import { invalid, Problem } from "../platform/errors";
import { publish } from "../platform/events/publish";
import { recordHistory } from "../platform/history";
import type { ManagementEvent } from "../platform/history-events";
import { parseInput } from "../platform/input/parse";
import { resetPassword, storePassword } from "./account";
import type { CommandLineActor } from "./actor";
import { displayNameField, emailField, passwordField, roleField } from "./fields";
import { createKey, type KeyRequest } from "./keys";
import { insertLink } from "./links";
import { storeRole } from "./members";
import { insertOrganization, slugOf } from "./organizations";
import { hashPassword, passwordMatches, requirePasswords } from "./passwords";
import { insertUser, lockUser, reclaimAccount } from "./users";

const COMMAND_LINE = { type: "system", id: null, name: "Command line" } as const;

const RESET_LINK_SECONDS = 24 * 3600;

const newMember = z.object({
  org: displayNameField,
  email: emailField,
  role: roleField,
  name: displayNameField.optional(),
  password: passwordField.optional(),
});

interface KeyOptions {
  org: string;
  agent?: string;
  fleet?: boolean;
  hook?: boolean;
  member?: string;
  test?: boolean;
}

function actingIn(organization: Organization): CommandLineActor {
  return { ...COMMAND_LINE, organization, role: "admin" };
}

/** By its slug or its display name, which differ once it has been renamed. */
async function findOrganization(
  transaction: Transaction,
  given: string,
): Promise<Organization | undefined> {
  const all = await transaction.organization.findMany({ orderBy: { slug: "asc" } });
  const exact = all.find(({ slug }) => slug === given);
  if (exact) return exact;
  const matches = all.filter(({ slug, name }) => [slug, slugOf(name)].includes(slugOf(given)));
  if (matches.length > 1) {
    const slugs = matches.map(({ slug }) => slug).join(", ");
    throw new Problem(
      "conflict",
      `"${given}" matches several organizations. Give one of: ${slugs}.`,
    );
  }
  return matches[0];
}

interface AddedMember {
  organization: Organization;
  isNewOrganization: boolean;
  hasAdmin: boolean;
  passwordLink: string | null;
  isReclaimed: boolean;
  revokedTokens: number;
}

/** A script that sets the same password on each run resets nothing. */
async function replacesPassword(email: string, password?: string): Promise<boolean> {
  const stored = (await db().user.findUnique({ where: { email } }))?.passwordHash;
  return Boolean(password && stored && !(await passwordMatches(password, stored)));
}

/** Someone left without a password gets a link on which to choose one. */
export async function addMember(input: {
  org: string;
  email: string;
  role: string;
  name?: string;
  password?: string;
}): Promise<AddedMember> {
  const { org, email, role, name, password } = parseInput(newMember, input);
  const passwordHash = password && (await hashPassword(password));
  const isReset = await replacesPassword(email, password);
  const added = await db().$transaction(async (transaction) => {
    const found = await findOrganization(transaction, org);
    const organization = found ?? (await insertOrganization(transaction, COMMAND_LINE, org));
    const actor = actingIn(organization);
    const user =
      (await lockUser(transaction, email)) ??
      (await insertUser(transaction, { email, name: email.replace(/@.*/, "") }));
    if (name) await transaction.user.update({ where: { email }, data: { name } });
    const countMembers = (where: object) =>
      transaction.membership.count({ where: { organizationId: organization.id, ...where } });
    const isReclaimed = user.unverified && (await countMembers({ userId: user.id })) === 0;
    if (isReclaimed) await reclaimAccount(transaction, user);
    await storeRole(transaction, actor, user, role);
    let revokedTokens = 0;
    if (passwordHash && isReset) {
      revokedTokens = await resetPassword(transaction, actor, user, passwordHash);
    } else if (passwordHash) {
      await storePassword(transaction, actor, { email, passwordHash });
    }
    const hasPassword = passwordHash || (user.passwordHash && !isReclaimed);
    const passwordLink =
      hasPassword || config().passwordsOff
        ? null
        : await insertLink(transaction, { purpose: "password", email, role });
    const hasAdmin = (await countMembers({ role: "admin" })) > 0;
    const isNewOrganization = !found;
    return { organization, isNewOrganization, hasAdmin, passwordLink, isReclaimed, revokedTokens };
  });
  publish("settings");
  return added;
}

/** Does something to an account, and records it in each of the account's organizations. */
function changeAccount<Result>(
  address: string,
  event: ManagementEvent,
  change: (transaction: Transaction, user: User) => Promise<Result>,
): Promise<Result> {
  const { email } = parseInput(z.object({ email: emailField }), { email: address });
  return db().$transaction(async (transaction) => {
    const user = await lockUser(transaction, email);
    if (!user) throw new Problem("not_found", `There is no account for ${email}.`);
    const memberships = await transaction.membership.findMany({ where: { userId: user.id } });
    for (const { organizationId: id } of memberships) {
      const author = { ...COMMAND_LINE, organization: { id } };
      await recordHistory(transaction, author, event, { detail: { email } });
    }
    return change(transaction, user);
  });
}

/** Nothing about the account changes until the link is used. */
export async function issueResetLink(address: string): Promise<string> {
  requirePasswords();
  return changeAccount(address, "password_reset_requested", (transaction, { email }) =>
    insertLink(transaction, { purpose: "password", email }, RESET_LINK_SECONDS),
  );
}

/** Their next sign-on finds the account by its address again. */
export async function unlinkSignOn(address: string): Promise<void> {
  await changeAccount(address, "sign_on_unlinked", async (transaction, { id, email }) => {
    const { count } = await transaction.signOnIdentity.deleteMany({ where: { userId: id } });
    if (count === 0)
      throw new Problem("not_found", `${email} is not linked to an identity provider.`);
    await transaction.user.update({ where: { id }, data: { predatesIdentities: false } });
    await transaction.signIn.deleteMany({ where: { userId: id } });
  });
  publish("settings");
}

function requestedKey({ agent, fleet, hook, member, test }: KeyOptions): KeyRequest {
  const requests: KeyRequest[] = [];
  if (agent !== undefined) requests.push({ kind: "agent", agent, test });
  if (fleet) requests.push({ kind: "fleet" });
  if (hook) requests.push({ kind: "hook" });
  if (member !== undefined) requests.push({ kind: "member", email: member });
  const [request] = requests;
  if (!request || requests.length > 1) {
    throw invalid("", "Give exactly one of --agent, --fleet, --member and --hook.");
  }
  if (test && request.kind !== "agent") throw invalid("", "--test can only be used with --agent.");
  return request;
}

export async function issueKey(options: KeyOptions): Promise<string> {
  const request = requestedKey(options);
  const organization = await findOrganization(db(), options.org);
  if (!organization) {
    const advice = "`holdpoint member add` creates one.";
    throw new Problem("not_found", `There is no organization "${options.org}". ${advice}`);
  }
  return createKey(actingIn(organization), request);
}
