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
  await expect(rate.getByRole("link").first()).toHaveText("33.3%");
  await expect(rate).toContainText("1 of 3");
  expect(await download(page, "By tool")).toContain('"refund",1,3,0.333');

  await page.getByText("As a table").click();
  const today = page
    .getByRole("table")
    .getByRole("link", { name: "33.3% (1 of 3, very few decisions)" });
  // Midnight in Kathmandu.
  await expect(today).toHaveAttribute("href", /closedFrom=[\d-]+T18%3A15/);
  await page
    .getByRole("region", { name: "How people overrode" })
    .getByRole("link", { name: "Rejection" })
    .click();
  await expect(rows(page)).toHaveText([/reject.*Suggested: Approve Rejected by Ada$/]);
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
  await expect(page.getByText("The embedding model is turned off.")).toBeVisible();
  await page.getByLabel("Low urgency").fill("0.001");
  await page.getByRole("region", { name: "Targets" }).getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Saved")).toBeVisible();

  await navigation(page, "Inbox").click();
  await page.getByLabel("Flag", { exact: true }).selectOption("long_pending");
  await expect(rows(page)).toHaveText([/^Slow/]);
  await expect(rows(page).getByText("Long pending")).toBeVisible();

  await navigation(page, "Dashboards").click();
  await page
    .getByRole("region", { name: "Long pending" })
    .getByRole("link", { name: "1", exact: true })
    .click();
  await expect(rows(page)).toHaveText([/^Slow/]);
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 844 } });

  test("a row keeps its agent's whole name beside its badges", async ({ page, org }) => {
    const name = "accounts-payable-reconciliation-bot";
    const agent = await org.agentNamed(name);
    await org.admin.api.succeed("PATCH", "/organization", { targets: { high: 0.001 } });
    await agent.raise({ ...question("Slow?"), urgency: "high" });
    await page.goto(`${org.home}/inbox`);
    await expect(rows(page).getByText("Long pending")).toBeInViewport({ ratio: 1 });
    const shown = rows(page).getByText(name);
    expect(await shown.evaluate((text) => text.scrollWidth - text.clientWidth)).toBe(0);
  });

  test("the overview shows changes, and is read by touch, mouse and keyboard", async ({
    page,
    org,
  }) => {
    const { id } = await org.agent.raise(approval({ amount: 40 }));
    await org.admin.api.post(id, "answer", { verdict: "edit", arguments: { amount: 25 } });
    await org.agent.raise(question("Waiting?"));
    await page.goto(`${org.home}/dashboards/overview?days=14`);
    await expect(page.getByLabel("Range").locator(":checked")).toHaveText("Last 14 days");
    const region = (name: string) => page.getByRole("region", { name, exact: true });
    await expect(region("Pending")).toContainText("Up 1 from 0");
    for (const flag of ["Long pending", "Repeated", "Should have acted"]) {
      await expect(region(flag).getByRole("link")).toHaveText("0");
    }
    const definition = page.getByText("waiting for a person at the end");
    await expect(definition).toBeHidden();
    await region("Pending").getByRole("button").tap();
    await expect(definition).toBeVisible();
    await page.keyboard.press("Escape");

    const readout = page.getByRole("tooltip");
    const findPlot = (chart: string) => region(chart).locator("[aria-keyshortcuts]");
    async function locateToday(chart: string) {
      const { width, height } = await findPlot(chart).boundingBox();
      return { position: { x: width - 2, y: height / 2 } };
    }
    await findPlot("Backlog over time").hover(await locateToday("Backlog over time"));
    await expect(readout).toContainText("Pending 1");
    await page.mouse.move(0, 0);
    await findPlot("Backlog over time").press("ArrowLeft");
    await expect(readout).toContainText("Pending 0");

    await findPlot("Override rate over time").tap(await locateToday("Override rate over time"));
    await readout.getByRole("link", { name: "100% (1 of 1, very few decisions)" }).tap();
    await expect(rows(page)).toHaveText([/Suggested: Approve.* by Ada: .*amount 40 → 25/]);
  });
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
