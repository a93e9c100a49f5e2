import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import tls from "node:tls";
import { expect, onTestFinished, test, vi } from "vitest";
import { serveApi } from "../support/api";
import { teamWith } from "../support/channels";
import { fakeMailServer } from "../support/fakes/smtp";

serveApi(() => ({ allowHosts: ["127.0.0.1"] }));

const REQUEST =
  "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout - -subj /CN=mail -addext subjectAltName=IP:127.0.0.1";
const pem = execFileSync("openssl", REQUEST.split(" "), { encoding: "utf8", stdio: "pipe" });
const ENCRYPTED = { key: pem, cert: pem, disabledCommands: [], allowInsecureAuth: false };

/** What `NODE_EXTRA_CA_CERTS` does, which is read only when a process starts. */
function trustCertificate() {
  const { createSecureContext } = tls;
  const spy = vi.spyOn(tls, "createSecureContext");
  spy.mockImplementation((options) => createSecureContext({ ...options, ca: pem }));
  onTestFinished(() => spy.mockRestore());
}

test.each(["starttls", "tls"])("mail goes over %s, to a trusted server only", async (security) => {
  const server = fakeMailServer({ ...ENCRYPTED, secure: security === "tls" });
  const { fake, channel } = await teamWith(server, { security });
  expect((await channel.sendTest()).error).toMatch(/self.signed/);
  trustCertificate();
  expect(await channel.sendTest()).toEqual({ sent: true, error: null });
  expect(await fake.next()).toMatchObject({ secure: true });
});

test("a server that offers no STARTTLS is sent nothing", async () => {
  const { fake, channel } = await teamWith(fakeMailServer(), { security: "starttls" });
  expect((await channel.sendTest()).sent).toBe(false);
  expect(fake.takeAll()).toEqual([]);
});

test("a server that greets late still gets the mail", async () => {
  const onConnect = (_session, greet) => setTimeout(greet, 5500);
  const { fake, channel } = await teamWith(fakeMailServer({ onConnect }));
  await channel.sendTest();
  expect(fake.takeAll()).toHaveLength(1);
});

test.each([
  [{}, { grant_type: "client_credentials", scope: "https://outlook.office365.com/.default" }],
  [{ refreshToken: "again" }, { grant_type: "refresh_token", refresh_token: "again" }],
])("OAuth 2 with %o signs in with a token, which is fetched once", async (more, grant) => {
  const asked = [];
  const provider = createServer(async (request, response) => {
    asked.push(Object.fromEntries(new URLSearchParams(await text(request))));
    response.end(JSON.stringify({ access_token: "granted", expires_in: 3600 }));
  }).listen(0, "127.0.0.1");
  await once(provider, "listening");
  onTestFinished(() => provider.close());
  const server = fakeMailServer({
    authMethods: ["XOAUTH2"],
    onAuth: ({ accessToken, username }, _session, done) =>
      done(accessToken === "granted" ? null : new Error("Wrong token"), { user: username }),
  });
  const { fake, channel } = await teamWith(server, {
    password: undefined,
    tokenUrl: `http://127.0.0.1:${provider.address().port}/token`,
    clientId: "app",
    clientSecret: "hush",
    ...more,
  });
  for (const _ of [1, 2]) expect(await channel.sendTest()).toEqual({ sent: true, error: null });
  expect(fake.takeAll()).toHaveLength(2);
  expect(asked).toEqual([{ ...grant, client_id: "app", client_secret: "hush" }]);
});
