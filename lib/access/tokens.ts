import { createHash, randomBytes } from "node:crypto";

export function randomToken(): string {
  return randomBytes(24).toString("hex");
}

/** Tokens are long and random, so a fast hash is enough. */
export function hashToken(token: string): string {
  return createHash("sha256").update(token).digest("base64url");
}
