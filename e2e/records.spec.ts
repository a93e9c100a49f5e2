import { text } from "node:stream/consumers";
import { expect } from "@playwright/test";
import { approval } from "./support/client";
import { button, heading, pane, test } from "./support/fixtures";

test("an admin erases an escalation and sets retention, and the audit log has both", async ({
  page,
  org,
}) => {
  const { id } = await org.agent.raise({
    ...approval(),
    trigger: { content: "A walrus wrote in" },
  });
  await org.admin.api.post(id, "note", { note: "Ask legal" });
  await org.admin.api.post(id, "answer", { verdict: "edit", arguments: { order: 812 } });
  await page.goto(`${org.home}/escalations/${id}`);
  await expect(pane(page)).toContainText("walrus");
  await button(page, "Erase…").click();
  await button(page, "Erase for good").click();
  await expect(pane(page)).toContainText("This escalation's evidence has been erased");
  await expect(pane(page)).not.toContainText("walrus");
  await button(page, "Erase…").click();
  await page.getByLabel("Also the ask").check();
  await button(page, "Erase for good").click();
  await expect(heading(page)).toHaveText("Erased");
  await expect(pane(page)).not.toContainText(/Ask legal|order/i);

  await page.goto(`${org.home}/settings`);
  await page.getByLabel("Days after closing").fill("90");
  await page.keyboard.press("Enter");
  await page
    .getByRole("dialog", { name: "Clear evidence 90 days after closing?" })
    .getByRole("button", { name: "Save" })
    .click();
  await expect(page.getByText("Saved")).toBeVisible();
  await page.getByRole("link", { name: "Audit log" }).click();
  const entries = page.getByRole("region", { name: "Audit log" }).getByRole("listitem");
  await expect(entries.first()).toContainText("Retention set · Ada");
  await expect(entries.first()).toContainText("retentionDays: not set → 90");
  await page.getByLabel("Show").selectOption("Reveals and erasures");
  await expect(entries).toHaveText([/Erased · Ada/, /Erased · Ada/]);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download the audit log" }).click();
  expect((await text(await (await download).createReadStream())).trim().split("\n")).toHaveLength(
    3,
  );
  await page.getByLabel("Through").fill("2001-01-01");
  await expect(page.getByText("No entries match these filters.")).toBeVisible();
});
