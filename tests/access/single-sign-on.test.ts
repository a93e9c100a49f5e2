import { expect, test } from "vitest";
import { checkPassword } from "@/lib/access/check-password";
import { unlinkSignOn } from "@/lib/access/commands";
import { inviteMember } from "@/lib/access/invitations";
import { acceptInvitation } from "@/lib/access/join";
import { listMembers, removeMember } from "@/lib/access/members";
import { findSignedInPerson, signInAs } from "@/lib/access/sign-ins";
import { admitBySingleSignOn } from "@/lib/access/single-sign-on";
import { config, configure } from "@/lib/platform/config";
import { db } from "@/lib/platform/db";
import { readSettings } from "@/lib/server/settings";
import { serveApi } from "../support/api";
import { createTeam } from "../support/team";

serveApi();

const PROVIDER = {
  HOLDPOINT_OIDC_ISSUER: "https://id.example.com",
  HOLDPOINT_OIDC_CLIENT_ID: "holdpoint",
  HOLDPOINT_OIDC_CLIENT_SECRET: "hunter2",
};
const subject = (sub: string) => ({ iss: PROVIDER.HOLDPOINT_OIDC_ISSUER, sub });
const verified = (email: string) => ({
  ...subject(email.toLowerCase()),
  email,
  email_verified: true,
});

async function teamWithDomain(variables = {}) {
  const team = await createTeam();
  const domain = `${team.org}.example`;
  const { singleSignOn } = readSettings({
    ...PROVIDER,
    ...variables,
    HOLDPOINT_OIDC_DOMAINS: `${domain}=${team.org}:viewer`,
  });
  configure({ ...config(), singleSignOn });
  return { ...team, domain };
}

test("only a verified address at exactly that domain joins, and once removed stays out", async () => {
  const { member, domain } = await teamWithDomain();
  for (const email_verified of [false, "false", undefined]) {
    expect(
      await admitBySingleSignOn({ ...subject("ada"), email: member.actor.email, email_verified }),
    ).toEqual({
      refusal: "unverified",
    });
  }
  expect(await admitBySingleSignOn(verified(`\u212aim@${domain}`))).toEqual({
    refusal: "unverified",
  });
  for (const other of [`not${domain}`, `sub.${domain}`, `${domain}.org`]) {
    expect(await admitBySingleSignOn(verified(`kim@${other}`))).toEqual({ refusal: "uninvited" });
  }

  const { userId } = await admitBySingleSignOn(verified(`Kim@${domain}`));
  expect(await listMembers(member.actor)).toContainEqual({
    id: userId,
    name: "kim",
    email: `kim@${domain}`,
    role: "viewer",
  });
  const signIn = await signInAs(userId, "");
  await removeMember(member.actor, userId);
  expect(await findSignedInPerson(signIn)).toBeNull();
  expect(await admitBySingleSignOn(verified(`kim@${domain}`))).toEqual({ refusal: "uninvited" });
});

test("a password that another organization's admin chose does not follow its address in", async () => {
  const [ours, theirs] = [await teamWithDomain(), await createTeam()];
  const email = `lin@${ours.domain}`;
  const link = await inviteMember(theirs.member.actor, { email, role: "viewer" });
  await acceptInvitation(link.split("/").at(-1), { name: "Lin", password: "not Lin's own" });
  const signIn = await signInAs((await checkPassword(email, "not Lin's own")).id, "");

  await inviteMember(ours.member.actor, { email, role: "operator" });
  await admitBySingleSignOn(verified(email));
  expect(await listMembers(ours.member.actor)).toContainEqual(
    expect.objectContaining({ email, role: "operator" }),
  );
  expect(await findSignedInPerson(signIn)).toBeNull();
  await expect(checkPassword(email, "not Lin's own")).rejects.toThrow("Wrong email or password");
});

test("a domain admits the owner of an address that another organization's admin claimed", async () => {
  const [ours, theirs] = [await teamWithDomain(), await createTeam()];
  const email = `lin@${ours.domain}`;
  const link = await inviteMember(theirs.member.actor, { email, role: "viewer" });
  await acceptInvitation(link.split("/").at(-1), { name: "Lin", password: "not Lin's own" });
  const { id } = await checkPassword(email, "not Lin's own");
  await removeMember(theirs.member.actor, id);

  expect(await admitBySingleSignOn(verified(email))).toEqual({ userId: id });
  expect(await listMembers(ours.member.actor)).toContainEqual(expect.objectContaining({ email }));
  await expect(checkPassword(email, "not Lin's own")).rejects.toThrow("Wrong email or password");

  const signIn = await signInAs(id, "");
  await admitBySingleSignOn(verified(email));
  expect(await findSignedInPerson(signIn), "signing on again ends nothing").toMatchObject({ id });
});

const GOOGLE = { HOLDPOINT_OIDC_ISSUER: "https://accounts.google.com" };

test("an account follows its subject, and its address passes to no other until unlinked", async () => {
  const { id: userId, email } = (await teamWithDomain()).member.actor;
  expect(await admitBySingleSignOn(verified(email))).toEqual({ userId });
  expect(await admitBySingleSignOn({ ...subject(email), email: "married@example.com" })).toEqual({
    userId,
  });
  const successor = { ...verified(email), sub: "a successor" };
  expect(await admitBySingleSignOn(successor)).toEqual({ refusal: "another_identity" });
  expect(await admitBySingleSignOn({ ...subject(email), iss: "https://other.example" })).toEqual({
    refusal: "unverified",
  });

  await unlinkSignOn(email);
  expect(await admitBySingleSignOn(successor)).toEqual({ userId });
  expect(await admitBySingleSignOn(verified(email))).toEqual({ refusal: "another_identity" });
});

test("a flag vouches only for the address beside it, and userinfo only for the token's subject", async () => {
  const { email } = (await teamWithDomain()).member.actor;
  const refused = { refusal: "unverified" };
  expect(
    await admitBySingleSignOn({ ...subject("eve"), xms_edov: true }, { sub: "eve", email }),
  ).toEqual(refused);
  expect(await admitBySingleSignOn(subject("eve"), verified(email))).toEqual(refused);
});

test("an older account keeps its personal Google sign-on, outside the allowed domains", async () => {
  const staff = (await teamWithDomain(GOOGLE)).member.actor;
  const guest = (await createTeam()).member.actor;
  expect(await admitBySingleSignOn(verified(guest.email))).toEqual({ refusal: "unverified" });
  const where = { id: { in: [staff.id, guest.id] } };
  await db().user.updateMany({ where, data: { predatesIdentities: true } });
  expect(await admitBySingleSignOn(verified(guest.email))).toEqual({ userId: guest.id });
  expect(await admitBySingleSignOn(verified(staff.email))).toEqual({ refusal: "unverified" });
  const owner = { ...verified(guest.email), sub: "its owner", hd: guest.email.split("@")[1] };
  expect(await admitBySingleSignOn(owner)).toEqual({ userId: guest.id });
  expect(await admitBySingleSignOn(verified(guest.email))).toEqual({ refusal: "another_identity" });
});

test("someone who is given a colleague's address takes none of their invitations", async () => {
  const { member, newMember } = await teamWithDomain();
  const [eve, bob] = [member.actor, (await newMember("operator")).actor];
  await admitBySingleSignOn(verified(eve.email));
  const other = (await createTeam()).member.actor;
  await inviteMember(other, { email: bob.email, role: "admin" });
  expect(await admitBySingleSignOn({ ...verified(eve.email), email: bob.email })).toEqual({
    userId: eve.id,
  });
  expect(await listMembers(other)).toHaveLength(1);
});

test("an admin cannot give a password to a colleague who signs on", async () => {
  const { member, newMember } = await teamWithDomain();
  const { id, email } = (await newMember("operator")).actor;
  await admitBySingleSignOn(verified(email));
  await removeMember(member.actor, id);
  const link = await inviteMember(member.actor, { email, role: "viewer" });
  const joining = acceptInvitation(link.split("/").at(-1), { password: "a planted password" });
  await expect(joining).rejects.toThrow(/password/);
});

test.each([
  [{ ...PROVIDER, ...GOOGLE, HOLDPOINT_OIDC_TRUST: "all" }, "must be google"],
  [
    { ...PROVIDER, HOLDPOINT_OIDC_ISSUER: "https://login.microsoftonline.com/common/v2.0" },
    "one tenant's issuer",
  ],
  [{ HOLDPOINT_PASSWORDS: "off" }, "HOLDPOINT_PASSWORDS=off needs"],
  [{ ...PROVIDER, HOLDPOINT_OIDC_CLIENT_SECRET: "" }, "HOLDPOINT_OIDC_CLIENT_SECRET"],
  [{ ...PROVIDER, HOLDPOINT_OIDC_ISSUER: "http://id.example.com" }, "an https address"],
  [{ ...PROVIDER, HOLDPOINT_OIDC_DOMAINS: "example.com" }, "domain=organization:role"],
])("the settings %o are refused", (variables, complaint) => {
  expect(() => readSettings(variables)).toThrow(complaint);
});
