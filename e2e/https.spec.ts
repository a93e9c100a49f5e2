import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { createServer } from "node:https";
import { expect } from "@playwright/test";
import { config } from "@/lib/platform/config";
import { startServer } from "@/tests/support/server-process";
import { button, signInByForm, test } from "./support/fixtures";
import { startIdentityProvider } from "./support/identity-provider";

const SELF_SIGNED = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout -";

test.use({ ignoreHTTPSErrors: true });

test("behind HTTPS, both ways in set a cookie that only this host gets, and only over TLS", async ({
  page,
  context,
  org,
}) => {
  const pem = execFileSync("openssl", SELF_SIGNED.split(" "), { stdio: "pipe" });
  const proxy = createServer({ key: pem, cert: pem }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  const { port } = proxy.address();
  const url = `https://localhost:${port}`;
  const provider = await startIdentityProvider(url);
  const server = await startServer({
    ...provider.variables,
    HOLDPOINT_URL: url,
    DATABASE_URL: config().databaseUrl,
    HOLDPOINT_SECRET: config().secret,
  });
  proxy.on("request", (incoming, response) => {
    const { method, headers } = incoming;
    const forwarded = request(server.url + incoming.url, { method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    incoming.pipe(forwarded.on("error", () => response.destroy()));
    response.on("close", () => forwarded.destroy());
  });
  const inbox = `${url}/${org.slug}/inbox`;

  async function expectSecureSession() {
    await expect(page).toHaveURL(inbox);
    const cookies = await context.cookies(url);
    expect(cookies).toContainEqual(
      expect.objectContaining({ name: `__Host-holdpoint-${port}.session`, sameSite: "Lax" }),
    );
    expect(cookies.filter(({ secure, httpOnly }) => !secure || !httpOnly)).toEqual([]);
  }

  try {
    await page.goto(inbox);
    await signInByForm(page, org.admin.email);
    await expectSecureSession();

    await page.mainFrame().goto("about:blank");
    await context.clearCookies();
    const claims = { email: org.admin.email, email_verified: true };
    provider.choose({ sub: "ada", id_token: claims, userinfo: claims });
    await page.goto(inbox);
    await button(page, "Continue with single sign-on").click();
    await expectSecureSession();
  } finally {
    proxy.close().closeAllConnections();
    await server.stop();
    provider.stop();
  }
});
