import { chromium, expect as expectOnPage } from "@playwright/test";
import { expect, onTestFinished, test } from "vitest";
import { apiClient, approval } from "@/e2e/support/client";
import { freePort } from "@/lib/server/free-port";
import { findBrowser } from "@/scripts/browser.mjs";
import { serverForTest } from "@/tests/server/support";
import { ADD_ADMIN, externalDatabase, PASSWORD } from "./support/installations";
import { startNginx } from "./support/programs";

const see = expectOnPage.configure({ timeout: 30_000 });

test("the console works over TLS behind nginx, on two replicas", async () => {
  const port = await freePort();
  const url = `https://127.0.0.1:${port}`;
  const variables = {
    ...(await externalDatabase()),
    HOLDPOINT_URL: url,
    HOLDPOINT_TRUST_PROXY: "127.0.0.1",
  };
  const replicas = await Promise.all([serverForTest(variables), serverForTest(variables)]);
  await startNginx(
    port,
    replicas.map((replica) => replica.url),
  );
  await replicas[0].command(ADD_ADMIN, PASSWORD);
  const { agentKey } = await replicas[0].createKeys();
  const [first, second] = replicas.map((replica) => apiClient(replica.url, agentKey));

  const browser = await chromium.launch({ executablePath: findBrowser() });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ ignoreHTTPSErrors: true });
  const response = await page.goto(url);
  expect(response.headers()["strict-transport-security"]).toContain("max-age=");
  await page.getByRole("button", { name: "Sign in", disabled: false }).waitFor();
  await page.getByLabel("Email").fill("ada@example.com");
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Sign in" }).click();
  await page.waitForURL(`${url}/acme/inbox`);
  const session = (await page.context().cookies()).find(({ name }) => name.endsWith(".session"));
  expect(session).toMatchObject({
    name: expect.stringMatching(/^__Host-/),
    secure: true,
    httpOnly: true,
  });

  // The browser's one stream is on one replica, and hears of both.
  const { id } = await first.raise(approval());
  await see(page).toHaveTitle(/^\(1\)/);
  await second.raise(approval({ order: 813 }));
  await see(page).toHaveTitle(/^\(2\)/);

  const headers = { authorization: `Bearer ${agentKey}` };
  const waiting = page.request.get(`${url}/api/v1/escalations/${id}?wait=55`, {
    headers,
    timeout: 0,
  });
  await page.goto(`${url}/acme/inbox?id=${id}`);
  await see(async () => {
    await page
      .getByRole("button", { name: /^Approve/ })
      .first()
      .click({ timeout: 2000 });
    await see(page).toHaveTitle(/^\(1\)/, { timeout: 10_000 });
  }).toPass();
  expect((await (await waiting).json()).decision.verdict).toBe("approve");

  // With one replica gone, the other carries on, under the same sign-in.
  await replicas[0].signal("SIGTERM");
  await second.raise(approval({ order: 814 }));
  await see(page).toHaveTitle(/^\(2\)/);
  const refused = await page.request.get(`${url}/api/v1/outcomes`);
  expect(refused.headers()["x-request-id"]).toMatch(/^[0-9a-f]{32}$/);
});
