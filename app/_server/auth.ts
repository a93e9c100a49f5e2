import NextAuth, { CredentialsSignin } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import { openSignIn, SIGN_IN_SECONDS } from "@/lib/access/sign-ins";
import { config } from "@/lib/config";
import type { Problem } from "@/lib/errors";
import { toProblem } from "@/lib/failure";
import { log } from "@/lib/log";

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

// Refused sign-ins and stale cookies are ordinary events.
const EXPECTED_ERRORS = new Set(["CredentialsSignin", "JWTSessionError", "MissingCSRF"]);

export const { handlers, auth, signIn, signOut } = NextAuth(() => {
  const { port, protocol } = new URL(config().url);
  const secure = protocol === "https:";
  // Cookies ignore ports, and the demo may run beside a real installation.
  const name = `${secure ? "__Host-" : ""}holdpoint${port && `-${port}`}.session`;
  return {
    secret: config().secret,
    trustHost: true,
    providers: [password],
    session: { strategy: "jwt", maxAge: SIGN_IN_SECONDS },
    pages: { signIn: "/sign-in", error: "/sign-in" },
    useSecureCookies: secure,
    cookies: { sessionToken: { name } },
    callbacks: {
      session: ({ session, token }) => ({ expires: session.expires, user: { id: token.sub } }),
    },
    logger: {
      error(error) {
        if ("type" in error && EXPECTED_ERRORS.has(String(error.type))) return;
        log().error({ error }, "Signing in failed");
      },
    },
  };
});
