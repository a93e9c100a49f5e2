import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from "node:crypto";
import { config } from "./config";
import { db } from "./db";
import { Problem } from "./errors";
import { singleton } from "./singleton";

const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

interface Keys {
  sealing: Buffer;
  hashing: Buffer;
}

const holder = singleton<{ keys?: Keys }>("keyring", () => ({}));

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

/** The keys are random and only wrapped by the secret, so what they protect outlives it. */
export async function loadKeyring(): Promise<void> {
  const wrapping = Buffer.from(hkdfSync("sha256", config().secret, "", "keyring", KEY_BYTES));
  const fresh = encryptWith(wrapping, randomBytes(2 * KEY_BYTES));
  await db().installation.createMany({ data: { keyring: fresh }, skipDuplicates: true });
  const { keyring } = await db().installation.findFirstOrThrow();
  try {
    const bytes = decryptWith(wrapping, keyring);
    holder().keys = { sealing: bytes.subarray(0, KEY_BYTES), hashing: bytes.subarray(KEY_BYTES) };
  } catch {
    throw new Problem("conflict", "HOLDPOINT_SECRET is not the one this database was set up with.");
  }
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
