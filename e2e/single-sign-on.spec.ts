import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { OAuth2Server } from "oauth2-mock-server";
import { authenticateKey } from "@/lib/access/authenticate";
import { inviteMember } from "@/lib/access/invitations";
import { config } from "@/lib/platform/config";
import { startServer } from "@/tests/support/server-process";
import { button, signIn, test } from "./support/fixtures";

test("single sign-on lets in members, the invited and an allowed domain, and no one else", async ({
  page,
  org,
}) => {
  const provider = new OAuth2Server();
  await provider.issuer.keys.generate("RS256");
  await provider.start(0, "127.0.0.1");
  provider.issuer.url = `http://127.0.0.1:${provider.address().port}`;
  const server = await startServer({
    DATABASE_URL: config().databaseUrl,
    HOLDPOINT_SECRET: config().secret,
    HOLDPOINT_OIDC_ISSUER: provider.issuer.url,
    HOLDPOINT_OIDC_CLIENT_ID: "holdpoint",
    HOLDPOINT_OIDC_CLIENT_SECRET: "a client secret",
    HOLDPOINT_OIDC_DOMAINS: `staff.${org.slug}.example=${org.slug}:viewer`,
    HOLDPOINT_PASSWORDS: "off",
  });
  const members = `${server.url}/${org.slug}/settings/members`;
  const alert = (on: Page) => on.getByRole("main").getByRole("alert");

  let claims = {};
  provider.service.on("beforeUserinfo", ({ body }) => Object.assign(body, claims));
  provider.service.on("beforeTokenSigning", ({ payload }) => Object.assign(payload, claims));

  async function arrive(email: string, { at = members, email_verified = true } = {}) {
    // An open console would notice the lost cookie, and leave by itself.
    await page.mainFrame().goto("about:blank");
    await page.context().clearCookies();
    claims = { sub: email, email, email_verified };
    await page.goto(at);
    await expect(page.getByLabel("Password")).toHaveCount(0);
    await button(page, "Continue with single sign-on").click();
  }

  const redirects = new Set();
  provider.service.on("beforeResponse", (_reply, { body }) => redirects.add(body.redirect_uri));

  try {
    await arrive(org.admin.email, { email_verified: false });
    await expect(alert(page)).toContainText("has not verified");
    await arrive("stranger@elsewhere.example");
    await expect(alert(page)).toContainText("not a member");
    expect((await new AxeBuilder({ page }).setLegacyMode().analyze()).violations).toEqual([]);

    await signIn(page.request, server.url, org.admin.email);
    expect((await page.request.get(`${server.url}/api/console/${org.slug}/counts`)).status()).toBe(
      401,
    );

    await arrive(`kim@staff.${org.slug}.example`);
    await expect(page).toHaveURL(members);
    const email = `lin@guests.${org.slug}.example`;
    const link = await inviteMember(await authenticateKey(org.admin.api.key), {
      email,
      role: "manager",
    });
    await arrive(email, { at: server.url + new URL(link).pathname });
    await expect(page).toHaveURL(/inbox$/);

    await arrive(org.admin.email);
    await expect(page.getByLabel("Role of kim")).toHaveValue("viewer");
    await expect(page.getByLabel("Role of lin")).toHaveValue("manager");

    expect([...redirects]).toEqual([`${server.url}/api/auth/callback/oidc`]);

    // A token that was made for another sign-in is refused.
    provider.service.on("beforeTokenSigning", ({ payload }) =>
      Object.assign(payload, { nonce: "another" }),
    );
    await arrive(org.admin.email);
    await expect(alert(page)).toContainText("Signing in failed");
    await expect.poll(server.output).toMatch(/"reason":".*nonce/);
  } finally {
    await server.stop();
    await provider.stop();
  }
});
