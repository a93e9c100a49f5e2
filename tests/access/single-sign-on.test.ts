import { expect, test } from "vitest";
import { checkPassword } from "@/lib/access/check-password";
import { invite } from "@/lib/access/invitations";
import { join } from "@/lib/access/join";
import { listMembers, removeMember } from "@/lib/access/members";
import { personSignedIn, signInAs } from "@/lib/access/sign-ins";
import { admit } from "@/lib/access/single-sign-on";
import { config, configure } from "@/lib/config";
import { readSettings } from "@/lib/server/settings";
import { serveApi } from "../support/api";
import { createTeam } from "../support/team";

serveApi();

const PROVIDER = {
  HOLDPOINT_OIDC_ISSUER: "https://id.example.com",
  HOLDPOINT_OIDC_CLIENT_ID: "holdpoint",
  HOLDPOINT_OIDC_CLIENT_SECRET: "hunter2",
};
const verified = (email: string) => ({ email, email_verified: true });

async function teamWithDomain() {
  const team = await createTeam();
  const domain = `${team.org}.example`;
  const { singleSignOn } = readSettings({
    ...PROVIDER,
    HOLDPOINT_OIDC_DOMAINS: `${domain}=${team.org}:viewer`,
  });
  configure({ ...config(), singleSignOn });
  return { ...team, domain };
}

test("only a verified address at exactly that domain joins, and once removed stays out", async () => {
  const { member, domain } = await teamWithDomain();
  for (const email_verified of [false, "false", undefined]) {
    expect(await admit({ email: member.actor.email, email_verified })).toEqual({
      refusal: "unverified",
    });
  }
  expect(await admit(verified(`\u212aim@${domain}`))).toEqual({ refusal: "unverified" });
  for (const other of [`not${domain}`, `sub.${domain}`, `${domain}.org`]) {
    expect(await admit(verified(`kim@${other}`))).toEqual({ refusal: "uninvited" });
  }

  const { userId } = await admit(verified(`Kim@${domain}`));
  expect(await listMembers(member.actor)).toContainEqual({
    id: userId,
    name: "kim",
    email: `kim@${domain}`,
    role: "viewer",
  });
  const signIn = await signInAs(userId, "");
  await removeMember(member.actor, userId);
  expect(await personSignedIn(signIn)).toBeNull();
  expect(await admit(verified(`kim@${domain}`))).toEqual({ refusal: "uninvited" });
});

test("a password that another organization's admin chose does not follow its address in", async () => {
  const [ours, theirs] = [await teamWithDomain(), await createTeam()];
  const email = `lin@${ours.domain}`;
  const link = await invite(theirs.member.actor, { email, role: "viewer" });
  await join(link.split("/").at(-1), { name: "Lin", password: "not Lin's own" });
  const signIn = await signInAs((await checkPassword(email, "not Lin's own")).id, "");

  await invite(ours.member.actor, { email, role: "operator" });
  await admit(verified(email));
  expect(await listMembers(ours.member.actor)).toContainEqual(
    expect.objectContaining({ email, role: "operator" }),
  );
  expect(await personSignedIn(signIn)).toBeNull();
  await expect(checkPassword(email, "not Lin's own")).rejects.toThrow("Wrong email or password");
});

test("a domain admits the owner of an address that another organization's admin claimed", async () => {
  const [ours, theirs] = [await teamWithDomain(), await createTeam()];
  const email = `lin@${ours.domain}`;
  const link = await invite(theirs.member.actor, { email, role: "viewer" });
  await join(link.split("/").at(-1), { name: "Lin", password: "not Lin's own" });
  const { id } = await checkPassword(email, "not Lin's own");
  await removeMember(theirs.member.actor, id);

  expect(await admit(verified(email))).toEqual({ userId: id });
  expect(await listMembers(ours.member.actor)).toContainEqual(expect.objectContaining({ email }));
  await expect(checkPassword(email, "not Lin's own")).rejects.toThrow("Wrong email or password");

  const signIn = await signInAs(id, "");
  await admit(verified(email));
  expect(await personSignedIn(signIn), "signing on again ends nothing").toMatchObject({ id });
});

test.each([
  [{ HOLDPOINT_PASSWORDS: "off" }, "HOLDPOINT_PASSWORDS=off needs"],
  [{ ...PROVIDER, HOLDPOINT_OIDC_CLIENT_SECRET: "" }, "HOLDPOINT_OIDC_CLIENT_SECRET"],
  [{ ...PROVIDER, HOLDPOINT_OIDC_ISSUER: "http://id.example.com" }, "an https address"],
  [{ ...PROVIDER, HOLDPOINT_OIDC_DOMAINS: "example.com" }, "domain=organization:role"],
])("the settings %o are refused", (variables, complaint) => {
  expect(() => readSettings(variables)).toThrow(complaint);
});
