import { readFile } from "node:fs/promises";
import { expect, type Page } from "@playwright/test";
import { approval, question } from "./support/client";
import { button, navigation, rows, test } from "./support/fixtures";

async function download(page: Page, what: string) {
  const downloading = page.waitForEvent("download");
  await page.getByRole("link", { name: `Download ${what} as CSV` }).click();
  return readFile(await (await downloading).path(), "utf8");
}

test.use({ timezoneId: "Asia/Kathmandu" });

test("a figure says its denominator, opens its items and exports", async ({ page, org }) => {
  await page.goto(`${org.home}/dashboards/overrides`);
  const rate = page.getByRole("region", { name: "Override rate", exact: true });
  await expect(rate.getByRole("link").first()).toHaveText("No data");

  for (const verdict of ["approve", "approve", "reject"]) {
    const { id } = await org.agent.raise({ ...approval(), title: `=HYPERLINK("${verdict}")` });
    await org.admin.api.post(id, "answer", { verdict });
  }
  await page.reload();
  await expect(rate.getByRole("link").first()).toHaveText("33.3% 1 of 3");
  expect(await download(page, "By tool")).toContain('"refund",1,3,0.333');

  await page.getByText("As a table").click();
  const today = page.getByRole("table").getByRole("link", { name: "33.3% (1 of 3)" });
  // Midnight in Kathmandu.
  await expect(today).toHaveAttribute("href", /closedFrom=[\d-]+T18%3A15/);
  await page
    .getByRole("region", { name: "How people overrode" })
    .getByRole("link", { name: "Rejection" })
    .click();
  await expect(rows(page)).toHaveText([/reject.*Rejected/]);
  expect(await download(page, "this list")).toContain(`"'=HYPERLINK(""reject"")"`);
  await button(page, "Rejection").click();
  await button(page, "Overridden").click();
  await expect(rows(page)).toHaveCount(3);
});

test("a shorter target flags what already waits, in the inbox and on the dashboard", async ({
  page,
  org,
}) => {
  await org.agent.raise({ ...question("Slow?"), urgency: "low" });
  await org.agent.raise(question("Fresh?"));
  await page.goto(`${org.home}/settings/flags`);
  await expect(page.getByText("The model is turned off.")).toBeVisible();
  await page.getByLabel("Low urgency").fill("0.001");
  await page.getByRole("region", { name: "Targets" }).getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Saved")).toBeVisible();

  await navigation(page, "Inbox").click();
  await page.getByLabel("Flag", { exact: true }).selectOption("long_pending");
  await expect(rows(page)).toHaveText([/^Slow/]);
  await expect(rows(page).getByRole("img", { name: "past its target" })).toBeVisible();

  await navigation(page, "Dashboards").click();
  await page
    .getByRole("region", { name: "Long pending" })
    .getByRole("link", { name: "1", exact: true })
    .click();
  await expect(rows(page)).toHaveText([/^Slow/]);
});

test("allowing a tool on the agent's page flags asking for it, and guides the agent", async ({
  page,
  org,
}) => {
  const { url } = await org.agent.raise(approval());
  await page.goto(`${org.home}/agents/billing-bot/gate`);
  await page.getByLabel("Tool", { exact: true }).fill("refund");
  await page.getByLabel("Capability", { exact: true }).selectOption("allow");
  await button(page, "Add tool").click();
  await expect(page.getByLabel("Capability for refund")).toHaveValue("allow");
  await page.goto(url);
  await expect(page.getByRole("list", { name: "Flags" })).toContainText("already allowed");
  expect((await org.agent.succeed("GET", "/guidance")).text).toContain("without asking: refund");
});
