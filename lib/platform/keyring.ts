import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from "node:crypto";
import { type Config, config } from "./config";
import { db } from "./db";
import { Problem } from "./errors";
import { log } from "./log";
import { runSerially } from "./run-serially";
import { singleton } from "./singleton";

const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const WRONG_SECRET =
  "HOLDPOINT_SECRET is not the one this database was set up with. To change it, give that one as HOLDPOINT_OLD_SECRET.";

interface Keys {
  sealing: Buffer;
  hashing: Buffer;
}

export type Secrets = Pick<Config, "secret" | "oldSecret">;

const holder = singleton<{ keys?: Keys; isFinal?: boolean }>("keyring", () => ({}));

function encryptWith(key: Buffer, plain: Buffer): string {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv("aes-256-gcm", key, nonce);
  const body = Buffer.concat([cipher.update(plain), cipher.final()]);
  return Buffer.concat([nonce, cipher.getAuthTag(), body]).toString("base64");
}

function decryptWith(key: Buffer, encrypted: string): Buffer {
  const bytes = Buffer.from(encrypted, "base64");
  const decipher = createDecipheriv("aes-256-gcm", key, bytes.subarray(0, NONCE_BYTES));
  decipher.setAuthTag(bytes.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
  const body = bytes.subarray(NONCE_BYTES + TAG_BYTES);
  return Buffer.concat([decipher.update(body), decipher.final()]);
}

function wrappingKey(secret: string): Buffer {
  return Buffer.from(hkdfSync("sha256", secret, "", "keyring", KEY_BYTES));
}

/** The keys are random and only wrapped by the secret, so what they protect outlives it. */
export function wrapKeys(bytes: Buffer, secret: string): string {
  return encryptWith(wrappingKey(secret), bytes);
}

export function unwrapKeys(
  keyring: string,
  { secret, oldSecret }: Secrets,
  refusal = WRONG_SECRET,
): { bytes: Buffer; isUnderOld: boolean } {
  for (const candidate of oldSecret ? [secret, oldSecret] : [secret]) {
    try {
      const bytes = decryptWith(wrappingKey(candidate), keyring);
      return { bytes, isUnderOld: candidate !== secret };
    } catch {
      // Only the right secret passes the cipher's check.
    }
  }
  throw new Problem("conflict", refusal);
}

/** Makes the keys if there are none, and moves them from the old secret to the new. */
export async function loadKeyring(): Promise<void> {
  const { secret } = config();
  const isEmpty = !(await db().organization.findFirst({ select: { id: true } }));
  const fresh = wrapKeys(randomBytes(2 * KEY_BYTES), secret);
  await db().installation.createMany({ data: { keyring: fresh }, skipDuplicates: true });
  const { keyring } = await db().installation.findFirstOrThrow();
  const { bytes, isUnderOld } = unwrapKeys(keyring, config());
  if (isUnderOld) {
    const data = { keyring: wrapKeys(bytes, secret) };
    await db().installation.updateMany({ where: { keyring }, data });
    log().info("The secret is rotated. HOLDPOINT_OLD_SECRET is no longer needed.");
  }
  holder().keys = { sealing: bytes.subarray(0, KEY_BYTES), hashing: bytes.subarray(KEY_BYTES) };
  holder().isFinal = !isEmpty;
}

/** An installation that was empty may since have been restored into, which brings other keys. */
export async function followRestore(): Promise<undefined> {
  if (holder().isFinal === false) await runSerially("keyring", loadKeyring);
}

function keys(): Keys {
  const loaded = holder().keys;
  if (!loaded) throw new Error("The keyring is not loaded.");
  return loaded;
}

/** For JSON text, in which every character survives UTF-8. */
export function encrypt(json: string): string {
  return encryptWith(keys().sealing, Buffer.from(json));
}

export function decrypt(encrypted: string): string {
  return decryptWith(keys().sealing, encrypted).toString();
}

/** Compares values without keeping them. Without the key, a short value cannot be guessed from it. */
export function keyedHash(json: string): string {
  return createHmac("sha256", keys().hashing).update(json).digest("base64url").slice(0, 24);
}
