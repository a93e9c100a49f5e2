import { expect, onTestFinished, test } from "vitest";
import { authenticateKey } from "@/lib/access/authenticate";
import { addMember, issueKey, issueResetLink } from "@/lib/access/commands";
import { inviteMember, listInvitations } from "@/lib/access/invitations";
import { acceptInvitation, findJoinOffer } from "@/lib/access/join";
import { listMembers, removeMember } from "@/lib/access/members";
import { findMembership, listOrganizationsOf } from "@/lib/access/organizations";
import { requestPasswordReset } from "@/lib/access/password-reset";
import { findSignedInPerson, openSignIn, signInAs } from "@/lib/access/sign-ins";
import { config, configure } from "@/lib/platform/config";
import { listAudit } from "@/lib/records/audit";
import { readSettings } from "@/lib/server/settings";
import { serveApi } from "../support/api";
import { teamWith } from "../support/channels";
import { fakeMailServer } from "../support/fakes/smtp";
import { createTeam } from "../support/team";

serveApi(() => ({ allowHosts: ["127.0.0.1"] }));

const password = "a long new password";
const tokenIn = (text: string) => /\/join\/(\S+)/.exec(text)?.[1];
const signIn = async (email: string) =>
  findSignedInPerson(await openSignIn({ email, password }, ""));

async function teamWithMail() {
  const team = await teamWith(fakeMailServer());
  const grace = (await team.newMember("operator", "Grace")).actor;
  async function askForReset() {
    await requestPasswordReset({ email: grace.email });
    return (await team.fake.next()).text;
  }
  async function joinAnother() {
    const other = await createTeam();
    await addMember({ org: other.org, email: grace.email, role: "admin" });
    return other;
  }
  return { ...team, admin: team.member.actor, grace, askForReset, joinAnother };
}

test("a member of two organizations is mailed the way back, and never a link", async () => {
  const { grace, askForReset, joinAnother, channel } = await teamWithMail();
  await joinAnother();
  const letter = await askForReset();
  expect(letter).toContain(`member reset-password --email ${grace.email}`);
  expect(tokenIn(letter)).toBeUndefined();
  await requestPasswordReset({ email: grace.email });
  await requestPasswordReset({ email: "stranger@acme.example" });
  expect(await channel.log()).toHaveLength(1);

  await acceptInvitation(tokenIn(await issueResetLink(grace.email.toUpperCase())), { password });
  expect(await listOrganizationsOf(await signIn(grace.email))).toHaveLength(2);
});

test("the installation's own mail server carries a link, past the organization's", async () => {
  const { grace, joinAnother, channel } = await teamWithMail();
  await joinAnother();
  const own = await fakeMailServer();
  const { user, password: secret, port, from } = own.settings;
  const { mailServer } = readSettings({
    HOLDPOINT_SMTP_URL: `smtp://${user}:${encodeURIComponent(secret)}@127.0.0.1:${port}`,
    HOLDPOINT_SMTP_FROM: from,
  });
  configure({ ...config(), mailServer });
  onTestFinished(() => configure({ ...config(), mailServer: undefined }));

  await requestPasswordReset({ email: grace.email });
  const { to, text } = await own.next();
  expect(to).toBe(grace.email);
  await acceptInvitation(tokenIn(text), { password });
  expect(await signIn(grace.email)).toMatchObject({ name: "Grace" });
  expect(await channel.log()).toEqual([]);
});

test("a link that one organization mailed dies when its account enters another", async () => {
  const { askForReset, joinAnother } = await teamWithMail();
  const token = tokenIn(await askForReset());
  await joinAnother();
  await expect(acceptInvitation(token, { password })).rejects.toMatchObject({ code: "not_found" });
});

test("a password set on such a link does not follow the account into another", async () => {
  const { grace, askForReset, joinAnother } = await teamWithMail();
  await acceptInvitation(tokenIn(await askForReset()), { password });
  await joinAnother();
  await expect(signIn(grace.email)).rejects.toThrow("Wrong email or password");
});

test.each(["invitation", "reset"])("a removed member comes back by the %s link", async (way) => {
  const { admin, grace, fake, askForReset } = await teamWithMail();
  await removeMember(admin, grace.id);
  await inviteMember(admin, { email: grace.email, role: "viewer" });
  const invitation = (await fake.next()).text;
  await acceptInvitation(tokenIn(way === "reset" ? await askForReset() : invitation), { password });
  expect(await signIn(grace.email)).toMatchObject({ id: grace.id });
  expect(await listMembers(admin)).toContainEqual(
    expect.objectContaining({ id: grace.id, role: "viewer" }),
  );
  expect(await listInvitations(admin)).toEqual([]);
});

test("inviting another organization's former member does not open their account", async () => {
  const { admin, fake } = await teamWithMail();
  const other = await createTeam();
  const { id, email } = (await other.newMember("operator")).actor;
  await removeMember(other.member.actor, id);
  await inviteMember(admin, { email, role: "viewer" });
  const invitation = tokenIn((await fake.next()).text);
  expect(await findJoinOffer(invitation)).toMatchObject({ needsCurrentPassword: true });
  await requestPasswordReset({ email });
  expect(tokenIn((await fake.next()).text)).toBeUndefined();
});

test("removal ends a sign-in only with the person's last organization", async () => {
  const { admin, org, grace, joinAnother } = await teamWithMail();
  const other = await joinAnother();
  const signInId = await signInAs(grace.id, "");
  await removeMember(admin, grace.id);
  const person = await findSignedInPerson(signInId);
  expect(await findMembership(person, other.org)).toMatchObject({ role: "admin" });
  await expect(findMembership(person, org)).rejects.toMatchObject({ code: "not_found" });
  await removeMember(other.member.actor, grace.id);
  expect(await findSignedInPerson(signInId)).toBeNull();
});

test("a reset revokes personal tokens in every organization, and a first password none", async () => {
  const { org, grace, joinAnother } = await teamWithMail();
  const { email } = grace;
  const orgs = [org, (await joinAnother()).org];
  const keys = await Promise.all(orgs.map((org) => issueKey({ org, member: email })));
  const countWorking = async () =>
    (await Promise.allSettled(keys.map((key) => authenticateKey(key)))).filter(({ value }) => value)
      .length;

  const again = { org, email, role: "operator" };
  await acceptInvitation(tokenIn((await addMember(again)).passwordLink), { password });
  await addMember({ ...again, password });
  expect(await countWorking()).toBe(2);

  const token = tokenIn(await issueResetLink(email));
  expect(await findJoinOffer(token)).toMatchObject({ isReset: true });
  await acceptInvitation(token, { password });
  expect(await countWorking()).toBe(0);

  await issueKey({ org, member: email });
  expect(await addMember({ ...again, password: "yet another" })).toMatchObject({
    revokedTokens: 1,
  });
});

test("the audit log files a request under no member, and a reset as no joining", async () => {
  const { admin, grace, askForReset } = await teamWithMail();
  await acceptInvitation(tokenIn(await askForReset()), { password });
  const { items } = await listAudit(admin, {});
  expect(items.slice(0, 3)).toMatchObject([
    { event: "key_revoked", detail: expect.stringContaining("The password was reset") },
    { event: "password_set", actorName: "Grace" },
    {
      event: "password_reset_requested",
      actorName: "Someone not signed in",
      actorEmail: null,
      detail: expect.stringContaining(grace.email),
    },
  ]);
  expect(items.map(({ event }) => event)).not.toContain("joined");
});

test("a leftover invitation sets no member's password, and removal ends a printed link", async () => {
  const { org, member } = await createTeam();
  const email = `kim@${org}.example`;
  const invitation = tokenIn(await inviteMember(member.actor, { email, role: "viewer" }));
  const { passwordLink } = await addMember({ org, email, role: "admin" });
  expect(await findJoinOffer(invitation)).toMatchObject({ needsCurrentPassword: true });
  await removeMember(
    member.actor,
    (await listMembers(member.actor)).find((one) => one.email === email).id,
  );
  expect(await findJoinOffer(tokenIn(passwordLink))).toBeNull();
});
