import { expect } from "@playwright/test";
import { button, navigation, pane, test } from "./support/fixtures";

const callOf = (tool: string) => ({ key: crypto.randomUUID(), action: { tool, arguments: {} } });

test("a manager allows a tool that was seen, sets a budget, and raises it from the alert", async ({
  page,
  org,
}) => {
  const gate = (call: object, wait = 0) => org.agent.succeed("POST", `/gate?wait=${wait}`, call);
  await gate(callOf("look"));
  await page.goto(`${org.home}/agents/billing-bot/gate`);
  await page.getByLabel("Capability for look").selectOption("allow");
  await page.getByRole("dialog").getByRole("button", { name: "Allow" }).click();
  await expect(page.getByText("New", { exact: true })).toBeHidden();
  const budget = page.getByRole("region", { name: "Budget" });
  await budget.getByLabel("Tool calls a day").fill("2");
  await budget.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("region", { name: "Status" })).toContainText("1 of 2");

  expect((await gate(callOf("look"))).result).toBe("allow");
  const call = callOf("look");
  await page.goto((await gate(call)).escalation.url);
  const waiting = gate(call, 30);
  await expect(navigation(page, "billing-bot")).toContainText("Suspended");
  await expect(pane(page).getByRole("region", { name: "Alert" })).toContainText(
    /Limit2With this one3Toollook/,
  );
  await expect(pane(page)).toContainText("would suspend the agent again at once");
  await button(page, "Raise the limit…").click();
  await expect(page.getByLabel("New limit")).toHaveValue("4");
  await page.getByLabel("New limit").fill("10");
  await button(page, "Raise the limit and resume").click();
  expect((await waiting).result).toBe("allow");
  await expect(navigation(page, "billing-bot")).not.toContainText("Suspended");
  expect((await org.admin.api.succeed("GET", "/agents/billing-bot")).limits.toolCallsPerDay).toBe(
    10,
  );
});

test("an agent is suspended, stopped and resumed from the console", async ({ page, org }) => {
  const start = () => org.agent.succeed("POST", "/runs", { id: "one", event: "start" });
  await page.goto(`${org.home}/agents/billing-bot/gate`);
  await button(page, "Suspend agent").click();
  await page.getByRole("link", { name: "See why" }).click();
  expect((await start()).result).toBe("escalated");
  await button(page, "Stop").click();
  await expect(navigation(page, "billing-bot")).toContainText("Stopped");
  expect((await start()).result).toBe("deny");
  await page.goto(`${org.home}/agents/billing-bot/gate`);
  await button(page, "Resume agent").click();
  await expect(button(page, "Suspend agent")).toBeVisible();
  expect((await start()).result).toBe("allow");
});
