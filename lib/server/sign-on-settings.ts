import { z } from "zod";
import { slugOf } from "../access/organizations";
import { ROLES } from "../access/roles";
import type { Role } from "../generated/prisma/enums";
import type { Config } from "../platform/config";
import { CommandError } from "./command-error";

const DOMAIN_RULE = new RegExp(`^([a-z0-9.-]+)=([^:]+):(${ROLES.join("|")})$`);

const SHARED_ENTRA_ISSUER = /\.microsoftonline\.\w+\/(common|organizations|consumers)\b/i;

function isIssuer(text: string): boolean {
  const url = URL.parse(text);
  const isLocal = /^(localhost|127\.0\.0\.1|\[::1\])$/.test(url?.hostname ?? "");
  return url?.protocol === "https:" || (url?.protocol === "http:" && isLocal);
}

export const signOnVariables = z.object({
  HOLDPOINT_OIDC_ISSUER: z
    .string()
    .refine(isIssuer, "an https address")
    .refine(
      (issuer) => !SHARED_ENTRA_ISSUER.test(issuer),
      "one tenant's issuer, such as https://login.microsoftonline.com/TENANT_ID/v2.0",
    )
    .optional(),
  HOLDPOINT_OIDC_TRUST: z.enum(["verified", "google", "all"], "verified, google or all").optional(),
  HOLDPOINT_OIDC_CLIENT_ID: z.string().optional(),
  HOLDPOINT_OIDC_CLIENT_SECRET: z.string().optional(),
  HOLDPOINT_OIDC_DOMAINS: z
    .string()
    .transform((list) => list.toLowerCase().match(/[^\s,]+/g) ?? [])
    .refine(
      (rules) => rules.every((rule) => DOMAIN_RULE.test(rule)),
      "a list of domain=organization:role, such as example.com=acme:viewer",
    )
    .default([]),
  HOLDPOINT_PASSWORDS: z.enum(["on", "off"], "on or off").default("on"),
});

export function signOnSettings(
  values: z.output<typeof signOnVariables>,
): Pick<Config, "singleSignOn" | "passwordsOff"> {
  const {
    HOLDPOINT_OIDC_ISSUER: issuer,
    HOLDPOINT_OIDC_CLIENT_ID: clientId,
    HOLDPOINT_OIDC_CLIENT_SECRET: clientSecret,
  } = values;
  const passwordsOff = values.HOLDPOINT_PASSWORDS === "off";
  const domains = values.HOLDPOINT_OIDC_DOMAINS.map((rule) => {
    const [, domain = "", org = "", role] = DOMAIN_RULE.exec(rule) ?? [];
    return { domain, org: slugOf(org), role: role as Role };
  });
  if (issuer && clientId && clientSecret) {
    const isGoogle = new URL(issuer).hostname === "accounts.google.com";
    const trust = values.HOLDPOINT_OIDC_TRUST ?? (isGoogle ? "google" : "verified");
    if (isGoogle && trust !== "google") {
      throw new CommandError(
        "Anyone can make a Google account under any address, so HOLDPOINT_OIDC_TRUST must be google.",
      );
    }
    return { singleSignOn: { issuer, clientId, clientSecret, trust, domains }, passwordsOff };
  }
  if (issuer || clientId || clientSecret || passwordsOff || domains.length > 0) {
    const subject = passwordsOff ? "HOLDPOINT_PASSWORDS=off" : "Single sign-on";
    throw new CommandError(
      `${subject} needs HOLDPOINT_OIDC_ISSUER, HOLDPOINT_OIDC_CLIENT_ID and HOLDPOINT_OIDC_CLIENT_SECRET.`,
    );
  }
  return {};
}
