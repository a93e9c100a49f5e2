import { randomUUID } from "node:crypto";
import { expect, request } from "@playwright/test";
import { config } from "@/lib/platform/config";
import { freePort } from "@/lib/server/free-port";
import { startServer } from "@/tests/support/server-process";
import { test } from "./support/fixtures";
import { startIdentityProvider } from "./support/identity-provider";

const inBoth = (claims: object) => ({ id_token: claims, userinfo: claims });

/** Where each provider puts its claims about an address. */
const entra = (email, optional = {}) => ({
  id_token: { email, tid: randomUUID(), ...optional },
  userinfo: { email },
});
const okta = (email, email_verified) => ({
  id_token: { email },
  userinfo: { email, email_verified },
});
const keycloak = (email, email_verified) => inBoth({ email, email_verified });
const authentik = (email) => inBoth({ email, email_verified: false });
const google = (email, hd?) => inBoth({ email, email_verified: true, hd });

const CASES = {
  verified: (domain) => [
    ["Entra, domain verified", entra(`a@${domain}`, { xms_edov: true }), "admitted"],
    ["Entra, domain not verified", entra(`b@${domain}`, { xms_edov: false }), "unverified"],
    ["Entra, without the optional claim", entra(`b@${domain}`), "unverified"],
    ["Okta", okta(`c@${domain}`, true), "admitted"],
    ["Okta, not verified", okta(`d@${domain}`, false), "unverified"],
    ["Keycloak", keycloak(`e@${domain}`, true), "admitted"],
    ["Keycloak, not verified", keycloak(`f@${domain}`, false), "unverified"],
    ["Keycloak, a reused address", keycloak(`e@${domain}`, true), "another_identity"],
    ["authentik", authentik(`g@${domain}`), "unverified"],
  ],
  all: (domain) => [
    ["authentik", authentik(`a@${domain}`), "admitted"],
    ["authentik, a stranger", authentik("eve@elsewhere.example"), "uninvited"],
    ["authentik, a colleague's address", authentik(`a@${domain}`), "another_identity"],
  ],
  google: (domain) => [
    ["Google, a personal account", google(`a@${domain}`), "unverified"],
    ["Google, another Workspace", google(`a@${domain}`, "elsewhere.example"), "uninvited"],
    ["Google, a stranger at Gmail", google("eve@gmail.com"), "uninvited"],
    ["Google, the domain's Workspace", google(`a@${domain}`, domain), "admitted"],
  ],
};

for (const [trust, casesAt] of Object.entries(CASES)) {
  test(`a certified provider's claims are judged by the rule "${trust}"`, async ({ org }) => {
    const port = await freePort();
    const url = `http://127.0.0.1:${port}`;
    const domain = `staff.${org.slug}.example`;
    const provider = await startIdentityProvider(url);
    const server = await startServer({
      ...provider.variables,
      PORT: String(port),
      DATABASE_URL: config().databaseUrl,
      HOLDPOINT_SECRET: config().secret,
      HOLDPOINT_OIDC_TRUST: trust,
      HOLDPOINT_OIDC_DOMAINS: `${domain}=${org.slug}:viewer`,
    });

    async function signOn(claims): Promise<string | null> {
      provider.choose({ sub: randomUUID(), ...claims });
      const client = await request.newContext({ baseURL: url });
      const { csrfToken } = await (await client.get("/api/auth/csrf")).json();
      const landing = await client.post("/api/auth/signin/oidc", { form: { csrfToken } });
      const isIn = (await client.get(`/api/console/${org.slug}/counts`)).ok();
      await client.dispose();
      return isIn ? "admitted" : new URL(landing.url()).searchParams.get("error");
    }

    try {
      for (const [who, claims, outcome] of casesAt(domain)) {
        expect(await signOn(claims), who).toBe(outcome);
      }
    } finally {
      await server.stop();
      provider.stop();
    }
  });
}
