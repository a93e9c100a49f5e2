import { expect, test } from "@playwright/test";
import { startServer } from "@/tests/support/server-process";
import { apiClient, question } from "./support/client";
import { button, navigation, PASSWORD, rows } from "./support/fixtures";

test("from the first start to an agent woken by an option, and by own words", async ({ page }) => {
  const server = await startServer();
  try {
    await page.goto(server.url);
    await expect(page.getByRole("heading", { name: "Not set up yet" })).toBeVisible();

    await page.goto(server.setupLink ?? "");
    await page.getByLabel("Organization").fill("Acme Ltd");
    await page.getByLabel("Your name").fill("Ada");
    await page.getByLabel("Email").fill("Ada@Example.com");
    await page.getByLabel("Password").fill(PASSWORD);
    await button(page, "Create organization").click();

    await expect(button(page, "Create agent")).toBeEnabled();
    await page.getByLabel("Agent name").fill("Billing Bot");
    await button(page, "Create agent").click();
    await expect(page.getByText("Run the same line again to keep waiting")).toBeVisible();
    const line = page.getByRole("figure", { name: "Ask a question" }).locator("pre");
    await page.reload();
    await expect(line).toContainText("Bearer $HOLDPOINT_KEY");
    await button(page, "Create key").click();
    await expect(line).toHaveText([/Bearer hp_agent_/]);
    const curl = await line.innerText();
    const [, address, key = "", body] = /curl '(.+?)'.+Bearer (\w+).+-d '(.+)'/s.exec(curl) ?? [];
    const headers = { authorization: `Bearer ${key}` };
    const runLine = async () =>
      (await fetch(address ?? "", { method: "POST", headers, body })).json();
    const first = runLine();
    await expect(navigation(page, "Inbox")).toHaveText("Inbox 1");

    const agent = apiClient(server.url, key);
    const second = agent.wait((await agent.raise(question("Where do backups go?"))).id);
    await expect(navigation(page, "Inbox")).toHaveText("Inbox 2");
    await expect(navigation(page, "billing-bot")).toHaveText("billing-bot 2");
    await expect(page).toHaveTitle("(2) Inbox · Holdpoint");

    await rows(page).first().click();
    await page.getByRole("radio", { name: "EU" }).check();
    await button(page, "Send answer").click();
    expect((await first).decision).toMatchObject({
      answers: [{ question: "Which region?", selected: ["EU"], text: null }],
      by: { type: "user", name: "Ada" },
    });

    expect((await runLine()).decision).toEqual((await first).decision);

    await expect(page.getByRole("heading", { name: "Where do backups go?" })).toBeVisible();
    await page.getByLabel("Your own words").fill("Neither: ask legal.");
    await page.keyboard.press("ControlOrMeta+Enter");
    const woken = await second;
    expect(woken.decision.answers).toMatchObject([{ selected: [], text: "Neither: ask legal." }]);
    expect(woken.message).toContain("Neither: ask legal.");

    await expect(page.getByText("All clear")).toBeVisible();
    await expect(page).toHaveTitle("Inbox · Holdpoint");
    await page.goto(server.setupLink ?? "");
    await expect(page.getByRole("heading", { name: "This link no longer works" })).toBeVisible();
  } finally {
    await server.stop();
  }
});
