import { config } from "../platform/config";
import { emailField } from "./fields";

/** What the identity provider says of someone, in the ID token or at userinfo. */
export interface Claims {
  iss?: unknown;
  sub?: unknown;
  name?: unknown;
  email?: unknown;
  email_verified?: unknown;
  /** Microsoft Entra's: the owner of the address's domain is verified. */
  xms_edov?: unknown;
  /** Google's: the domain whose Workspace manages the account. */
  hd?: unknown;
}

export interface Address {
  email: string;
  domain: string;
  /** False for a personal Google account, which stays verified after its owner loses the mailbox. */
  isProven: boolean;
  /** Whether the person counts as one of the domain's own. */
  isAtDomain: boolean;
}

/** Some providers send a flag as text. */
function isTrue(flag: unknown): boolean {
  return ["true", "1"].includes(String(flag).toLowerCase());
}

/** The address, if these same claims vouch for it. */
export function readAddress(claims: Claims): Address | undefined {
  const given = typeof claims.email === "string" ? claims.email : "";
  // Lower-casing turns a few other letters into ASCII ones, and so into someone else's address.
  const email = /^[ -~]+$/.test(given) ? emailField.safeParse(given).data : undefined;
  const trust = config().singleSignOn?.trust;
  const isVerified = trust === "all" || isTrue(claims.email_verified ?? claims.xms_edov);
  if (!email || !isVerified) return undefined;
  const domain = email.replace(/.*@/, "");
  if (trust !== "google") return { email, domain, isProven: true, isAtDomain: true };
  const workspace = typeof claims.hd === "string" ? claims.hd.toLowerCase() : "";
  const isProven = workspace !== "" || domain === "gmail.com";
  return { email, domain, isProven, isAtDomain: workspace === domain };
}
