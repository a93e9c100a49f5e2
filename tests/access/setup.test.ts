import { expect, test } from "vitest";
import { findMembership } from "@/lib/access/organizations";
import { completeSetup, createSetupLink, isSetupLink } from "@/lib/access/setup";
import { findSignedInPerson, openSignIn } from "@/lib/access/sign-ins";
import { passTime, serveApi } from "../support/api";
import { atOnce } from "../support/client";
import { everythingStored } from "../support/stored";

serveApi();

const PASSWORD = "correct horse";

function founder(name) {
  return { organization: `${name} Ltd`, name, email: `${name}@example.com`, password: PASSWORD };
}

async function newToken() {
  return (await createSetupLink()).split("/").at(-1);
}

test("a setup link makes the first admin once, and then every link is dead", async () => {
  const gone = { code: "not_found" };
  await expect(completeSetup("a guess", founder("Eve"))).rejects.toMatchObject(gone);
  const expired = await newToken();
  passTime(8 * 24 * 3600);
  expect(await isSetupLink(expired)).toBe(false);

  const tokens = await atOnce(3, newToken);
  const weak = { ...founder("Ada"), password: "short" };
  await expect(completeSetup(tokens[0], weak)).rejects.toMatchObject({ code: "invalid_input" });
  expect(await isSetupLink(tokens[0])).toBe(true);

  const names = ["Ada", "Grace"];
  const settled = await Promise.allSettled(
    names.map((name, index) => completeSetup(tokens[index], founder(name))),
  );
  expect(settled.map(({ status }) => status).toSorted()).toEqual(["fulfilled", "rejected"]);
  const winner = names[settled.findIndex(({ status }) => status === "fulfilled")];
  const person = await findSignedInPerson(await openSignIn(founder(winner), ""));
  expect((await findMembership(person, `${winner}-ltd`)).role).toBe("admin");

  expect(await createSetupLink()).toBeNull();
  expect(await isSetupLink(tokens[2])).toBe(false);
  await expect(completeSetup(tokens[2], founder("Eve"))).rejects.toMatchObject(gone);
  expect(await everythingStored()).not.toMatch(new RegExp([PASSWORD, ...tokens].join("|")));
});
