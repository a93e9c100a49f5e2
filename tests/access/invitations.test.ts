import { randomUUID } from "node:crypto";
import { expect, onTestFinished, test, vi } from "vitest";
import { addMember, issueKey } from "@/lib/access/commands";
import { inviteMember, listInvitations, withdrawInvitation } from "@/lib/access/invitations";
import { acceptInvitation } from "@/lib/access/join";
import { changeRole, listMembers, removeMember } from "@/lib/access/members";
import {
  createOrganization,
  findMembership,
  listOrganizationsOf,
} from "@/lib/access/organizations";
import { findSignedInPerson, openSignIn } from "@/lib/access/sign-ins";
import { subscribe } from "@/lib/platform/events/hub";
import { passTime, serveApi } from "../support/api";
import { everythingStored } from "../support/stored";
import { createTeam } from "../support/team";

serveApi();

const ACCOUNT = { name: "Grace", password: "correct horse" };
const GONE = { code: "not_found" };

async function invited(email = `${randomUUID()}@example.com`) {
  const { member, org, newMember } = await createTeam();
  const inviteAs = async (role) =>
    (await inviteMember(member.actor, { email, role })).split("/").at(-1);
  return {
    admin: member.actor,
    org,
    newMember,
    email,
    inviteAs,
    token: await inviteAs("operator"),
  };
}

test("an invitation makes one member with its role, once", async () => {
  const { admin, email, token, inviteAs } = await invited();
  const settled = await Promise.allSettled([
    acceptInvitation(token, ACCOUNT),
    acceptInvitation(token, ACCOUNT),
  ]);
  expect(settled.filter(({ reason }) => reason)).toMatchObject([{ reason: GONE }]);
  expect(await listMembers(admin)).toMatchObject([
    { name: "Ada" },
    { name: "Grace", email, role: "operator" },
  ]);
  expect(await listInvitations(admin)).toEqual([]);
  await expect(inviteAs("admin")).rejects.toMatchObject({ code: "conflict" });
});

test("an invitation ends when it is replaced, withdrawn or a week old", async () => {
  const { admin, token: replaced, inviteAs } = await invited();
  const withdrawn = await inviteAs("viewer");
  await expect(acceptInvitation(replaced, ACCOUNT)).rejects.toMatchObject(GONE);
  const [{ id }] = await listInvitations(admin);
  await expect(withdrawInvitation((await createTeam()).member.actor, id)).rejects.toMatchObject(
    GONE,
  );
  await withdrawInvitation(admin, id);
  await expect(acceptInvitation(withdrawn, ACCOUNT)).rejects.toMatchObject(GONE);
  const old = await inviteAs("viewer");
  passTime(7 * 24 * 3600 + 1);
  await expect(acceptInvitation(old, ACCOUNT)).rejects.toMatchObject(GONE);
});

test.each([
  ["removed", (admin, id) => removeMember(admin, id)],
  ["demoted", (admin, id) => changeRole(admin, { id, role: "manager" })],
])("an admin who is %s loses the invitations that they made there", async (_how, unseat) => {
  const { admin, newMember, token: anothers } = await invited();
  const { actor } = await newMember("admin", "Eve");
  const second = await createOrganization(actor, { name: randomUUID() });
  const elsewhere = await findMembership(actor, second.slug);
  const spare = { email: `${randomUUID()}@example.com`, role: "admin" };
  const link = await inviteMember(actor, spare);
  await inviteMember(elsewhere, spare);

  await unseat(admin, actor.id);
  await expect(acceptInvitation(link.split("/").at(-1), ACCOUNT)).rejects.toMatchObject(GONE);
  await expect(inviteMember(actor, spare)).rejects.toMatchObject({ code: "forbidden" });
  expect(await listInvitations(elsewhere)).toHaveLength(1);
  expect(await acceptInvitation(anothers, ACCOUNT)).toMatchObject({ role: "operator" });
});

test("the command line reclaims an invited account only as it enters another organization", async () => {
  const { org, email, token } = await invited();
  await acceptInvitation(token, ACCOUNT);
  const signIn = await openSignIn({ ...ACCOUNT, email }, "");
  const addTo = (org: string) => addMember({ org, email, role: "manager" });
  expect((await addTo(org)).passwordLink).toBeNull();
  expect(await findSignedInPerson(signIn)).toMatchObject({ email });

  const { passwordLink } = await addTo(`${org}-second`);
  expect(await findSignedInPerson(signIn)).toBeNull();
  await expect(openSignIn({ ...ACCOUNT, email }, "")).rejects.toThrow("Wrong email or password");

  const owner = { name: "Grace", email, password: "the owner's own" };
  await acceptInvitation(passwordLink.split("/").at(-1), owner);
  expect((await addTo(`${org}-third`)).passwordLink).toBeNull();
  const person = await findSignedInPerson(await openSignIn(owner, ""));
  expect(await listOrganizationsOf(person)).toHaveLength(3);
});

test("an invitation cannot take over an account that exists", async () => {
  const first = await invited();
  await acceptInvitation(first.token, ACCOUNT);
  const { token, email } = await invited(first.email.toUpperCase());
  await expect(
    acceptInvitation(token, { name: "Eve", password: "a new password" }),
  ).rejects.toMatchObject({
    message: "password: This password is wrong.",
  });
  await acceptInvitation(token, { password: ACCOUNT.password });
  const person = await findSignedInPerson(await openSignIn({ ...ACCOUNT, email }, ""));
  expect(person.name).toBe("Grace");
  expect(await listOrganizationsOf(person)).toHaveLength(2);
});

test("a member added without a password chooses one on a link", async () => {
  const { org } = await createTeam();
  const email = "linked@example.com";
  const { passwordLink } = await addMember({ org, email, role: "viewer" });
  await expect(openSignIn({ email, password: "" }, "")).rejects.toMatchObject({
    code: "unauthenticated",
  });
  await acceptInvitation(passwordLink.split("/").at(-1), ACCOUNT);
  expect(await findSignedInPerson(await openSignIn({ ...ACCOUNT, email }, ""))).toMatchObject({
    email,
  });
});

test("only admins invite", async () => {
  const { newMember, email } = await invited();
  const { actor } = await newMember("manager");
  await expect(inviteMember(actor, { email, role: "admin" })).rejects.toMatchObject({
    code: "forbidden",
  });
});

test("joining or founding an organization tells open browsers to follow it", async () => {
  const { admin, token } = await invited();
  const heard = vi.fn();
  onTestFinished(subscribe("settings", heard));
  await acceptInvitation(token, ACCOUNT);
  expect(heard).toHaveBeenCalledTimes(1);
  await createOrganization(admin, { name: "Second" });
  expect(heard).toHaveBeenCalledTimes(2);
});

test("no link, password or key is stored as it is", async () => {
  const { org, token } = await invited();
  await acceptInvitation((await invited()).token, ACCOUNT);
  const key = await issueKey({ org, fleet: true });
  const stored = await everythingStored();
  expect(stored).toContain("scrypt$");
  for (const secret of [token, ACCOUNT.password, key.slice(-32)])
    expect(stored).not.toContain(secret);
});
