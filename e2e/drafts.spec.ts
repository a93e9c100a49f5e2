import { expect } from "@playwright/test";
import { db } from "@/lib/platform/db";
import { question } from "./support/client";
import { button, navigation, pane, rows, signInByForm, test } from "./support/fixtures";

test("Enter while an input method is composing does not send", async ({ page, org }) => {
  const { id, url } = await org.agent.raise(question());
  await page.goto(url);
  await page.getByRole("radio", { name: "EU" }).check();
  await page.getByLabel("Your own words").focus();
  const session = await page.context().newCDPSession(page);
  await session.send("Input.imeSetComposition", {
    text: "にほん",
    selectionStart: 3,
    selectionEnd: 3,
  });
  for (const modifiers of [0, 2]) {
    await session.send("Input.dispatchKeyEvent", {
      type: "rawKeyDown",
      key: "Enter",
      windowsVirtualKeyCode: 229,
      modifiers,
    });
  }
  await session.send("Input.insertText", { text: "日本" });

  await page.keyboard.press("ControlOrMeta+Enter");
  expect((await org.agent.wait(id)).decision.answers[0].text).toBe("日本");
});

test("a draft survives navigation, a reload and signing in again", async ({ page, org }) => {
  const { id, url } = await org.agent.raise(question());
  await org.agent.raise(question("Something else?"));
  await page.goto(url);
  await page.getByRole("radio", { name: "US" }).check();
  await page.getByLabel("Your own words").fill("For now");
  await page.getByLabel("Note").fill("Revisit in May");
  async function expectDraft() {
    await expect(page.getByRole("radio", { name: "US" })).toBeChecked();
    await expect(page.getByLabel("Your own words")).toHaveValue("For now");
    await expect(page.getByLabel("Note")).toHaveValue("Revisit in May");
  }

  await rows(page).last().click();
  await expect(page.getByRole("heading", { name: "Something else?" })).toBeVisible();
  await expect(page.getByLabel("Note")).toHaveValue("");
  await navigation(page, "History").click();
  await expect(page.getByText("Nothing closed yet")).toBeVisible();
  await navigation(page, "Inbox").click();
  await rows(page).first().click();
  await expectDraft();

  await page.reload();
  await expectDraft();

  await db().signIn.deleteMany({ where: { user: { email: org.admin.email } } });
  await org.agent.raise(question("This arrival makes the page notice"));
  await signInByForm(page, org.admin.email);
  await expectDraft();
  await button(page, "Send answer").click();
  expect((await org.agent.wait(id)).decision.note).toBe("Revisit in May");
});

test("a send that fails says so, and can be made again", async ({ page, org }) => {
  const { id, url } = await org.agent.raise({ title: "Locked out" });
  await page.goto(url);
  await page.getByLabel("Your reply").fill("Try the spare key");
  await page.route("**/answer?*", (route) => route.abort());
  await button(page, "Send answer").click();
  await expect(pane(page).getByRole("alert")).toContainText("could not be reached");

  await page.unrouteAll();
  await button(page, "Send answer").click();
  expect((await org.agent.wait(id)).decision.note).toBe("Try the spare key");
});
