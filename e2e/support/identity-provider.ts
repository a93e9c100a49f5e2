import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";

const CLIENT = { client_id: "holdpoint", client_secret: "a client secret" };

/** What a provider says of someone, in each of the two places. */
export interface Account {
  sub: string;
  id_token: object;
  userinfo: object;
}

/** A certified OpenID provider, which signs in whichever account was last chosen. */
export async function startIdentityProvider(holdpointUrl: string) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  let account: Account;

  const provider = new Provider(issuer, {
    clients: [{ ...CLIENT, redirect_uris: [`${holdpointUrl}/api/auth/callback/oidc`] }],
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    cookies: { keys: ["a cookie key"] },
    claims: { email: ["email", "email_verified", "xms_edov", "hd"], profile: ["name", "tid"] },
    conformIdTokenClaims: false,
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_context, sub) => ({
      accountId: sub,
      claims: (use) => ({ sub, ...account[use] }),
    }),
  });
  const serve = provider.callback();
  server.on("request", async (request, response) => {
    if (!request.url.startsWith("/interaction/")) return serve(request, response);
    const grant = new provider.Grant({ accountId: account.sub, clientId: CLIENT.client_id });
    grant.addOIDCScope("openid profile email");
    await provider.interactionFinished(request, response, {
      login: { accountId: account.sub },
      consent: { grantId: await grant.save() },
    });
  });

  return {
    variables: {
      HOLDPOINT_OIDC_ISSUER: issuer,
      HOLDPOINT_OIDC_CLIENT_ID: CLIENT.client_id,
      HOLDPOINT_OIDC_CLIENT_SECRET: CLIENT.client_secret,
    },
    choose(chosen: Account) {
      account = chosen;
    },
    stop() {
      server.close().closeAllConnections();
    },
  };
}
