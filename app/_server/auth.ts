import { headers } from "next/headers";
import NextAuth, { CredentialsSignin } from "next-auth";
import type { OIDCConfig } from "next-auth/providers";
import Credentials from "next-auth/providers/credentials";
import type { Claims } from "@/lib/access/claims";
import { openSignIn, SIGN_IN_SECONDS, signInAs } from "@/lib/access/sign-ins";
import { admitBySingleSignOn } from "@/lib/access/single-sign-on";
import { config, type SingleSignOn } from "@/lib/platform/config";
import type { Problem } from "@/lib/platform/errors";
import { toProblem } from "@/lib/platform/failure";
import { log } from "@/lib/platform/log";

/** Carries the reason through next-auth, which passes on only its own errors. */
export class SignInRefused extends CredentialsSignin {
  constructor(readonly problem: Problem) {
    super();
    this.code = problem.code;
  }
}

const password = Credentials({
  credentials: { email: {}, password: {} },
  async authorize(credentials, request) {
    try {
      // The token's subject is the sign-in, not the person, so that it can be revoked.
      return { id: await openSignIn(credentials, request.headers.get("user-agent") ?? "") };
    } catch (error) {
      throw new SignInRefused(toProblem(error));
    }
  },
});

export const PROVIDER = "oidc";

function identityProvider({ issuer, clientId, clientSecret }: SingleSignOn): OIDCConfig<Claims> {
  return {
    id: PROVIDER,
    name: "Single sign-on",
    type: "oidc",
    issuer,
    clientId,
    clientSecret,
    checks: ["pkce", "state", "nonce"],
    // The token is still checked. Userinfo is read too, as Okta puts `email_verified` only there.
    idToken: false,
  };
}

/** next-auth has validated it by now, but passes on only userinfo's claims. */
function readIdToken(token = ""): Claims {
  const [, payload = ""] = token.split(".");
  return JSON.parse(Buffer.from(payload, "base64url").toString());
}

// Refused sign-ins and stale cookies are ordinary events.
const EXPECTED_ERRORS = new Set(["CredentialsSignin", "JWTSessionError", "MissingCSRF"]);

/** What went wrong with the provider. An error from our own callback could quote an address. */
function reasonFor(error: Error): string | undefined {
  if ("type" in error && error.type === "AccessDenied") return undefined;
  const { err: underlying } = (error.cause ?? {}) as { err?: Error };
  return (underlying ?? error).message;
}

export const { handlers, auth, signIn, signOut } = NextAuth(() => {
  const { port, protocol } = new URL(config().url);
  const { singleSignOn } = config();
  const secure = protocol === "https:";
  // Cookies ignore ports, and the demo may run beside a real installation.
  const name = `${secure ? "__Host-" : ""}holdpoint${port && `-${port}`}.session`;
  return {
    secret: config().secret,
    trustHost: true,
    providers: singleSignOn ? [password, identityProvider(singleSignOn)] : [password],
    session: { strategy: "jwt", maxAge: SIGN_IN_SECONDS },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    useSecureCookies: secure,
    cookies: { sessionToken: { name } },
    callbacks: {
      async signIn({ account, profile = {}, user }) {
        if (account?.provider !== PROVIDER) return true;
        const admission = await admitBySingleSignOn(readIdToken(account.id_token), profile);
        if ("refusal" in admission) return `/sign-in?error=${admission.refusal}`;
        // With no adapter, next-auth makes the token from this same object.
        user.id = await signInAs(admission.userId, (await headers()).get("user-agent") ?? "");
        return true;
      },
      jwt: ({ token }) => ({ sub: token.sub }),
      session: ({ session, token }) => ({ expires: session.expires, user: { id: token.sub } }),
    },
    logger: {
      error(error) {
        if ("type" in error && EXPECTED_ERRORS.has(String(error.type))) return;
        log().error({ error, reason: reasonFor(error) }, "Signing in failed");
      },
    },
  };
});
