import { expect } from "@playwright/test";
import { apiClient, question } from "./support/client";
import { button, PASSWORD, signIn, signInByForm, test } from "./support/fixtures";

test("an invited person joins by link, and is out the moment they are removed", async ({
  page,
  org,
  browser,
}) => {
  await page.goto(`${org.home}/settings/members`);
  await button(page, "Invite").click();
  await page.getByLabel("Email").fill(`grace@${org.slug}.example.com`);
  await button(page, "Create link").click();
  const link = await page.getByRole("figure").locator("pre").innerText();

  const guest = await browser.newPage();
  await guest.goto(link);
  await guest.getByLabel("Your name").fill("Grace");
  await guest.getByLabel("Password").fill("short");
  await button(guest, "Join").click();
  await expect(guest.getByText("Use at least 8 characters.")).toBeVisible();
  await guest.getByLabel("Password").fill(PASSWORD);
  await button(guest, "Join").click();
  await expect(guest.getByText("No escalations yet")).toBeVisible();

  await button(page, "Close").click();
  await expect(page.getByLabel("Role of Grace")).toHaveValue("operator");
  await page.getByRole("listitem").filter({ hasText: "Grace" }).getByRole("button").click();
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await expect(guest.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await guest.close();
});

test("a key is shown once, shows its use, and stops at once when revoked", async ({
  page,
  org,
  installation,
}) => {
  await page.goto(`${org.home}/agents/billing-bot/settings`);
  await button(page, "New key").click();
  await button(page, "Create key").click();
  const key = await page.getByRole("figure", { name: "Key," }).locator("pre").innerText();
  const agent = apiClient(installation.url, key);
  await agent.raise(question());

  const row = page.getByRole("listitem").filter({ hasText: `…${key.slice(-4)}` });
  await expect(async () => {
    await page.reload();
    await expect(row).toContainText("last used just now", { timeout: 1000 });
  }).toPass();
  expect(await page.content()).not.toContain(key);

  await row.getByRole("button", { name: "Revoke" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  expect((await agent.call("GET", "/outcomes")).status).toBe(401);
});

test("one browser signs another out", async ({ page, org, browser, installation }) => {
  const other = await browser.newPage();
  await signIn(other.request, installation.url, org.admin.email);
  await other.goto(`${org.home}/inbox`);

  await page.goto(`${org.home}/settings/account`);
  await button(page, "Sign out").click();
  await page.getByRole("dialog").getByRole("button", { name: "Sign out" }).click();
  await expect(other).toHaveURL(/sign-in/);
  await other.close();
});

test("signing in refuses a wrong password, and never leads to another site", async ({
  page,
  org,
  installation,
}) => {
  await page.goto(`${org.home}/inbox`);
  await button(page, "Ada").click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page).toHaveURL(/sign-in/);

  await page.goto(`${installation.url}/sign-in?next=//127.0.0.1:1/`);
  await signInByForm(page, org.admin.email, "not the password");
  await expect(page.getByText("Wrong email or password.")).toBeVisible();
  await signInByForm(page, ` ${org.admin.email.toUpperCase()}`);
  await expect(page).toHaveURL(`${org.home}/inbox`);
});

test("an admin founds a second organization, and switches between them", async ({ page, org }) => {
  await org.agent.raise(question());
  await page.goto(`${org.home}/inbox`);
  await button(page, org.slug).click();
  await page.getByRole("menuitem", { name: "New organization" }).click();
  await page.getByRole("dialog").getByLabel("Name").fill(`Кафе ${org.slug}`);
  await button(page, "Create organization").click();
  await expect(page.getByText("Add an agent")).toBeVisible();

  await button(page, `Кафе ${org.slug}`).click();
  await page.getByRole("menuitem", { name: org.slug, exact: true }).click();
  await expect(page).toHaveTitle("(1) Inbox · Holdpoint");
});
