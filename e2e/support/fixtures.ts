import { randomBytes } from "node:crypto";
import { type APIRequestContext, test as base, type Page } from "@playwright/test";
import { addMember, issueKey } from "@/lib/access/commands";
import { apiClient } from "./client";
import { type Installation, openInstallation } from "./installation";

export const PASSWORD = "correct horse battery";

/** Through next-auth's own routes, which is quicker than the form. */
export async function signIn(request: APIRequestContext, url: string, email: string) {
  const { csrfToken } = await (await request.get(`${url}/api/auth/csrf`)).json();
  const form = { csrfToken, email, password: PASSWORD };
  await request.post(`${url}/api/auth/callback/credentials`, { form, maxRedirects: 0 });
}

export async function signInByForm(page: Page, email: string, password = PASSWORD) {
  await page.getByRole("button", { name: "Sign in", disabled: false }).waitFor();
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Sign in" }).click();
}

export async function createOrganization(url: string) {
  const org = `org-${randomBytes(4).toString("hex")}`;
  async function member(name: string, role: string) {
    const email = `${name.toLowerCase()}@${org}.example.com`;
    await addMember({ org, email, role, name, password: PASSWORD });
    return { email, api: apiClient(url, await issueKey({ org, member: email })) };
  }
  const agentNamed = async (agent: string) => apiClient(url, await issueKey({ org, agent }));
  const admin = await member("Ada", "admin");
  return {
    slug: org,
    home: `${url}/${org}`,
    admin,
    agent: await agentNamed("billing-bot"),
    agentNamed,
    member,
  };
}

export type Organization = Awaited<ReturnType<typeof createOrganization>>;

/** Each test has an organization of its own, and a page on which its admin is signed in. */
export const test = base.extend<{ org: Organization }, { installation: Installation }>({
  installation: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const installation = await openInstallation();
      await use(installation);
      await installation.close();
    },
    { scope: "worker", timeout: 120_000 },
  ],
  // A click that comes before the page's scripts have taken over would be lost.
  async page({ page }, use) {
    for (const method of ["goto", "reload"] as const) {
      const navigate = page[method].bind(page);
      page[method] = async (target?: never) => {
        const response = await navigate(target as never);
        await page.waitForFunction(() =>
          Object.keys(document.querySelector("main") ?? {}).some((key) =>
            key.startsWith("__react"),
          ),
        );
        return response;
      };
    }
    await use(page);
  },
  async org({ installation, context }, use) {
    const org = await createOrganization(installation.url);
    const faults: Error[] = [];
    context.on("weberror", (fault) => faults.push(fault.error()));
    await context.addInitScript(() =>
      addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) =>
        reportError(new Error(`${violatedDirective} blocked ${blockedURI}`)),
      ),
    );
    await signIn(context.request, installation.url, org.admin.email);
    await use(org);
    if (faults[0]) throw faults[0];
  },
});

export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const pane = (page: Page) => page.getByRole("article", { name: "Escalation" });
export const rows = (page: Page) =>
  page.getByRole("list", { name: "Escalations" }).getByRole("link");
export const navigation = (page: Page, name: string) =>
  page.getByRole("navigation", { name: "Main" }).getByRole("link", { name });
export const heading = (page: Page) => pane(page).getByRole("heading", { level: 2 }).first();
