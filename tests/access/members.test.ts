import { expect, test } from "vitest";
import { addMember, issueKey } from "@/lib/access/commands";
import { changeRole, listMembers, removeMember } from "@/lib/access/members";
import { createOrganization, findMembership } from "@/lib/access/organizations";
import { renameOrganization } from "@/lib/settings/organization";
import { serveApi } from "../support/api";
import { createTeam } from "../support/team";

serveApi();

test("the only admin can be neither demoted nor removed", async () => {
  const { actor } = (await createTeam()).member;
  await expect(changeRole(actor, { id: actor.id, role: "manager" })).rejects.toMatchObject({
    code: "conflict",
  });
  await expect(removeMember(actor, actor.id)).rejects.toMatchObject({ code: "conflict" });
});

test("two admins removing each other at once leave one", async () => {
  const { member, newMember } = await createTeam();
  const [ada, grace] = [member.actor, (await newMember("admin", "Grace")).actor];
  await Promise.allSettled([removeMember(ada, grace.id), removeMember(grace, ada.id)]);
  expect(await listMembers(ada)).toMatchObject([{ role: "admin" }]);
});

test("an admin has no reach into another organization", async () => {
  const { actor } = (await createTeam()).member;
  const other = await createTeam();
  const { id } = (await other.newMember("viewer")).actor;
  const missing = { code: "not_found" };
  await expect(changeRole(actor, { id, role: "admin" })).rejects.toMatchObject(missing);
  await expect(removeMember(actor, id)).rejects.toMatchObject(missing);
  await expect(findMembership(actor, other.org)).rejects.toMatchObject(missing);
});

test("an organization's address comes from its name, and must be free", async () => {
  const { actor } = (await createTeam()).member;
  expect((await createOrganization(actor, { name: "Café Müller & Co." })).slug).toBe(
    "cafe-muller-co",
  );
  for (const name of ["cafe muller co", "API"]) {
    await expect(createOrganization(actor, { name })).rejects.toMatchObject({ code: "conflict" });
  }
});

test("the command line finds an organization by its name, and refuses to guess between two", async () => {
  const [first, second] = [await createTeam(), await createTeam()];
  await renameOrganization(first.member.actor, { name: "Acme Corp" });
  const grace = { email: "grace@example.com", role: "operator" };
  expect(await addMember({ ...grace, org: "ACME  corp" })).toMatchObject({
    organization: { slug: first.org },
    isNewOrganization: false,
  });
  expect(await issueKey({ org: "Acme Corp", member: grace.email })).toMatch(/^hp_member_/);

  await renameOrganization(second.member.actor, { name: "Acme Corp" });
  await expect(addMember({ ...grace, org: "Acme Corp" })).rejects.toThrow(second.org);
});
