import { expect } from "@playwright/test";
import { button, test } from "./support/fixtures";

test("an agent's page has snippets to copy, with this console's address", async ({
  page,
  context,
  org,
  installation,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.goto(`${org.home}/agents/billing-bot`);
  await page.getByRole("link", { name: "Connect", exact: true }).click();
  await expect(page.getByRole("figure", { name: "Environment" })).toContainText(installation.url);

  await button(page, "MCP server").click();
  await expect(page).toHaveURL(/with=MCP/);
  await page.reload();
  await button(page, "Copy").click();
  await expect(button(page, "Copied")).toBeVisible();
  const copied = JSON.parse(await page.evaluate(() => navigator.clipboard.readText()));
  expect(copied.mcpServers.holdpoint.url).toBe(`${installation.url}/api/v1/mcp`);
});
