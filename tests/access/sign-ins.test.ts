import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { changePassword } from "@/lib/access/account";
import { addMember } from "@/lib/access/commands";
import {
  endSignIn,
  findSignedInPerson,
  listSignIns,
  openSignIn,
  SIGN_IN_SECONDS,
} from "@/lib/access/sign-ins";
import { passTime, serveApi } from "../support/api";
import { atOnce } from "../support/client";
import { createTeam } from "../support/team";

serveApi();

const WRONG = { code: "unauthenticated", message: "Wrong email or password." };

async function createAccount() {
  const account = { email: `${randomUUID()}@example.com`, password: "correct horse" };
  await addMember({ ...account, org: "acme", role: "viewer" });
  return account;
}

async function guess(email, count) {
  const refusals = await atOnce(count, () =>
    openSignIn({ email, password: "a guess" }, "").catch(({ code }) => code),
  );
  return refusals.toSorted();
}

test("a wrong password and an unknown address get the same refusal", async () => {
  const { email, password } = await createAccount();
  await expect(openSignIn({ email, password: "wrong" }, "")).rejects.toMatchObject(WRONG);
  await expect(openSignIn({ email: "nobody@example.com", password }, "")).rejects.toMatchObject(
    WRONG,
  );
});

test("ten guesses, even at once, lock an address for a quarter of an hour", async () => {
  const account = await createAccount();
  const expected = ["rate_limited", "rate_limited", ...Array(10).fill("unauthenticated")];
  expect(await guess(account.email, 12)).toEqual(expected);
  expect(await guess("unknown@example.com", 12)).toEqual(expected);
  await expect(openSignIn(account, "")).rejects.toMatchObject({ code: "rate_limited" });
  passTime(15 * 60 + 1);
  expect(await findSignedInPerson(await openSignIn(account, ""))).toMatchObject({
    email: account.email,
  });
});

test("a password of absurd length is refused before any work is done on it", async () => {
  const account = { email: "long@example.com", password: "x".repeat(1025) };
  await expect(addMember({ ...account, org: "acme", role: "viewer" })).rejects.toMatchObject({
    code: "invalid_input",
  });
  await expect(openSignIn(account, "")).rejects.toMatchObject({ code: "invalid_input" });
});

test("a sign-in can be ended by its owner alone, and lapses by itself", async () => {
  const account = await createAccount();
  const phone = await openSignIn(account, "Mozilla/5.0 (iPhone) Safari/605");
  const desk = await openSignIn(account, "Mozilla/5.0 (X11; Linux) Firefox/140");
  const person = await findSignedInPerson(desk);
  await endSignIn((await createTeam()).member.actor, desk);
  await endSignIn(person, phone);
  expect(await findSignedInPerson(phone)).toBeNull();
  expect(await listSignIns(person)).toMatchObject([{ id: desk, device: "Firefox on Linux" }]);
  passTime(SIGN_IN_SECONDS + 1);
  expect(await findSignedInPerson(desk)).toBeNull();
});

test("changing the password needs the old one, and ends every other sign-in", async () => {
  const account = await createAccount();
  const [here, elsewhere] = await atOnce(2, () => openSignIn(account, ""));
  const person = await findSignedInPerson(here);
  const password = "battery staple";
  await expect(changePassword(person, here, { current: "wrong", password })).rejects.toMatchObject({
    message: "current: This password is wrong.",
  });
  await changePassword(person, here, { current: account.password, password });
  expect([await findSignedInPerson(here), await findSignedInPerson(elsewhere)]).toEqual([
    person,
    null,
  ]);
  await expect(openSignIn(account, "")).rejects.toMatchObject(WRONG);
  expect(await findSignedInPerson(await openSignIn({ ...account, password }, ""))).toEqual(person);
});
