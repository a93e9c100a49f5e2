import { z } from "zod";
import { nonBlankText, oneOf } from "../platform/input/fields";
import { collapseWhitespace, toStorableText } from "../platform/text";
import { ROLES } from "./roles";

const SHORTEST_PASSWORD = 8;

export const emailField = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .regex(z.regexes.html5Email, "Expected an email address, such as ada@example.com.");

/** Bounded, since normalising a password can take time quadratic in its length. */
export const typedPasswordField = z.string().max(1024);

export const passwordField = typedPasswordField.min(SHORTEST_PASSWORD, {
  error: `Use at least ${SHORTEST_PASSWORD} characters.`,
});

export const displayNameField = nonBlankText(100).transform((name) =>
  toStorableText(collapseWhitespace(name)),
);

export const roleField = oneOf(ROLES);

/** Names travel in URLs and headers. "Billing Bot" and "billing-bot" are one agent. */
export const agentNameField = z
  .string()
  .max(64)
  .transform((name) => collapseWhitespace(name).toLowerCase().replaceAll(" ", "-"))
  .refine((name) => /^[a-z0-9][a-z0-9._-]*$/.test(name), {
    error: "Use letters a to z, digits, dots, dashes and underscores, as in billing-bot.",
  });

export const idField = z.uuid("Expected an id.");
