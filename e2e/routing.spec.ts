import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect } from "@playwright/test";
import { approval, question } from "./support/client";
import { button, navigation, pane, rows, test } from "./support/fixtures";

test("a manager makes a team and a rule, replays it, and finds its items in their views", async ({
  page,
  org,
}) => {
  await org.agent.raise(approval({ order: 1 }));
  await page.goto(`${org.home}/settings/teams`);
  await button(page, "New team").click();
  await page.getByRole("dialog").getByLabel("Name").fill("Payments");
  await page.getByRole("checkbox", { name: "Ada" }).check();
  await button(page, "Save team").click();
  await expect(page.getByRole("region", { name: "Teams" })).toContainText("PaymentsAda");

  await page.goto(`${org.home}/settings/routing/new`);
  await page.getByLabel("Rule name").fill("Money");
  await button(page, "Approval").click();
  await page.getByLabel("Assign to").selectOption({ label: "Payments" });
  await page.getByLabel("Runbook").fill("https://wiki.example.com/refunds");
  await button(page, "Add a step").click();
  await expect(page.getByRole("region", { name: "Replayed on history" })).toContainText(
    "would have routed 1 of the latest 1",
  );
  await button(page, "Save rule").click();
  await expect(page.getByText("approval → Payments · a ladder of 1 step")).toBeVisible();

  await org.agent.raise(approval({ order: 2 }));
  await navigation(page, "Inbox").click();
  await expect(button(page, "Unassigned 1")).toBeVisible();
  await button(page, "My teams' 1").click();
  await expect(rows(page)).toHaveText([/order 2.*Payments/]);
  await rows(page).click();
  await expect(pane(page)).toContainText(
    "Assigned to Payments. It matched the routing rule “Money”.",
  );
  await expect(pane(page).getByRole("link", { name: "Runbook" })).toHaveAttribute(
    "href",
    "https://wiki.example.com/refunds",
  );
});

test("an admin adds a webhook, sees it fail, and resends", async ({ page, org }) => {
  let status = 200;
  const receiver = createServer((_request, response) => response.writeHead(status).end()).listen(
    0,
    "127.0.0.1",
  );
  await once(receiver, "listening");
  try {
    await org.agent.raise(question("Before any channel?"));
    await page.goto(`${org.home}/inbox`);
    await page.getByRole("link", { name: "Add a channel" }).click();
    await button(page, "Webhook").click();
    await page
      .getByLabel("Address")
      .fill(`http://127.0.0.1:${(receiver.address() as AddressInfo).port}/`);
    await button(page, "Add channel").click();
    await expect(page.getByRole("figure").locator("pre")).toHaveText(/^whsec_/);
    await page.getByRole("dialog").getByRole("button", { name: "Send a test" }).click();
    await expect(page.getByText("The test was sent")).toBeVisible();

    status = 410;
    const { url } = await org.agent.raise(question());
    await page.goto(`${org.home}/settings/deliveries?status=failed`);
    await expect(page.getByText("Messages to Webhook are failing.")).toBeVisible();
    status = 200;
    await button(page, "Resend").click();
    await expect(page.getByText("are failing")).toBeHidden();
    await page.goto(url);
    await expect(page.getByRole("region", { name: "Timeline" })).toContainText(
      /Notice to Webhook failed: HTTP 410.*Notice to Webhook sent/,
    );
    await expect(page.getByText("No one outside the console")).toBeHidden();
  } finally {
    receiver.close().closeAllConnections();
  }
});

test("a channel's form follows its toggle, and an edit needs only what changes", async ({
  page,
  org,
}) => {
  await page.goto(`${org.home}/settings/channels`);
  await button(page, "Slack app").click();
  await page.getByLabel("Bot token").fill("xoxb-1");
  await page.getByLabel("Signing secret").fill("signing");
  await page.getByLabel("Use Socket Mode").check();
  await expect(page.getByLabel("Bot token")).toHaveValue("xoxb-1");
  await expect(page.getByLabel("App-level token")).toHaveValue("");
  await page.keyboard.press("Escape");

  // Saving connects to nothing, and this organization raises nothing.
  await button(page, "Email").click();
  await page.getByLabel("SMTP server").fill("127.0.0.1");
  await page.getByLabel("From", { exact: true }).fill("holdpoint@example.com");
  await button(page, "Add channel").click();
  await expect(page.getByRole("dialog")).toContainText("Email is added");
  await page.keyboard.press("Escape");
  await button(page, "Edit").click();
  await page.getByLabel("Port").fill("465");
  await button(page, "Save channel").click();
  await expect(page.getByRole("dialog")).toContainText("Email is saved");
  await page.keyboard.press("Escape");
  await expect(page.getByText("through 127.0.0.1:465")).toBeVisible();
});

test("saving a private address says what would allow it", async ({ page, org }) => {
  await page.goto(`${org.home}/settings/channels`);
  await button(page, "Webhook").click();
  // Saving connects to nothing, and this organization raises nothing.
  await page.getByLabel("Address").fill("http://127.0.0.2/");
  await button(page, "Add channel").click();
  await expect(page.getByRole("dialog")).toContainText("HOLDPOINT_ALLOW_HOSTS=127.0.0.2");
});

test("the open console announces what is new, while it is in the background", async ({
  page,
  org,
}) => {
  const shown: string[] = [];
  await page.exposeFunction("noteNotification", (text: string) => shown.push(text));
  await page.addInitScript(`
    document.hasFocus = () => false;
    window.Notification = class {
      static permission = "granted";
      constructor(title, { body }) { noteNotification(title + " | " + body); }
    };`);
  await org.agent.raise(question("Already here?"));
  await page.goto(`${org.home}/inbox`);
  await page.waitForFunction(() =>
    Object.keys(localStorage).some((key) => key.startsWith("holdpoint.desktop.")),
  );
  await org.agent.raise({ title: "The site is down", urgency: "high" });
  await expect.poll(() => shown).toEqual(["Urgent: billing-bot | The site is down"]);
});
