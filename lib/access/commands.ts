import { z } from "zod";
import { config } from "../config";
import { db } from "../db";
import { invalid, Problem } from "../errors";
import { publish } from "../events/publish";
import type { Organization } from "../generated/prisma/client";
import { parseInput } from "../input/parse";
import { storePassword } from "./account";
import type { CommandLineActor } from "./actor";
import { displayNameField, emailField, passwordField, roleField } from "./fields";
import { createKey, type KeyRequest } from "./keys";
import { insertLink } from "./links";
import { storeRole } from "./members";
import { insertOrganization, slugOf } from "./organizations";
import { hashPassword } from "./passwords";
import { insertUser, reclaim } from "./users";

const COMMAND_LINE = { type: "system", id: null, name: "Command line" } as const;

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

/** Someone left without a password gets a link on which to choose one. */
export async function addMember(input: {
  org: string;
  email: string;
  role: string;
  name?: string;
  password?: string;
}): Promise<{ passwordLink: string | null; isReclaimed: boolean }> {
  const { org, email, role, name, password } = parseInput(newMember, input);
  const passwordHash = password && (await hashPassword(password));
  const added = await db().$transaction(async (transaction) => {
    const organization =
      (await transaction.organization.findUnique({ where: { slug: slugOf(org) } })) ??
      (await insertOrganization(transaction, COMMAND_LINE, org));
    const actor = actingIn(organization);
    const user =
      (await transaction.user.findUnique({ where: { email } })) ??
      (await insertUser(transaction, { email, name: email.replace(/@.*/, "") }));
    if (name) await transaction.user.update({ where: { email }, data: { name } });
    const organizationId = organization.id;
    const isMember = await transaction.membership.count({
      where: { organizationId, userId: user.id },
    });
    const isReclaimed = user.unverified && !isMember;
    if (isReclaimed) await reclaim(transaction, user);
    await storeRole(transaction, actor, user, role);
    if (passwordHash) await storePassword(transaction, actor, { email, passwordHash });
    const hasPassword = passwordHash || (user.passwordHash && !isReclaimed);
    const passwordLink =
      hasPassword || config().passwordsOff
        ? null
        : await insertLink(transaction, { purpose: "password", organizationId, email, role });
    return { passwordLink, isReclaimed };
  });
  publish("access");
  return added;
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
  if (test && request.kind !== "agent") throw invalid("", "--test goes with --agent.");
  return request;
}

export async function issueKey(options: KeyOptions): Promise<string> {
  const request = requestedKey(options);
  const organization = await db().organization.findUnique({ where: { slug: slugOf(options.org) } });
  if (!organization) {
    const advice = "`holdpoint member add` creates one.";
    throw new Problem("not_found", `There is no organization "${options.org}". ${advice}`);
  }
  return createKey(actingIn(organization), request);
}
