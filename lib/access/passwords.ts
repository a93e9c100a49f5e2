import { randomBytes, scrypt, timingSafeEqual } from "node:crypto";
import { config } from "../platform/config";
import { Problem } from "../platform/errors";

// OWASP's scrypt setting for 32 MiB a hash. Each hash names its own, so this can rise.
const COST = { N: 2 ** 15, r: 8, p: 3 };
const HASH_BYTES = 32;

function derive(password: string, salt: Buffer, cost: typeof COST): Promise<Buffer> {
  const options = { ...cost, maxmem: 256 * cost.N * cost.r };
  return new Promise((resolve, reject) => {
    scrypt(password.normalize("NFKC"), salt, HASH_BYTES, options, (error, hash) =>
      error ? reject(error) : resolve(hash),
    );
  });
}

export function requirePasswords(): void {
  if (config().passwordsOff)
    throw new Problem("forbidden", "Signing in with a password is turned off. Use single sign-on.");
}

export async function hashPassword(password: string): Promise<string> {
  requirePasswords();
  const salt = randomBytes(16);
  const hash = await derive(password, salt, COST);
  const encoded = [salt, hash].map((bytes) => bytes.toString("base64"));
  return ["scrypt", COST.N, COST.r, COST.p, ...encoded].join("$");
}

export async function passwordMatches(password: string, stored?: string | null): Promise<boolean> {
  if (!stored) {
    // As slow as a real check, so that timing does not tell who has an account.
    await hashPassword(password);
    return false;
  }
  const [, N, r, p, salt = "", hash = ""] = stored.split("$");
  const cost = { N: Number(N), r: Number(r), p: Number(p) };
  const derived = await derive(password, Buffer.from(salt, "base64"), cost);
  return timingSafeEqual(derived, Buffer.from(hash, "base64"));
}
