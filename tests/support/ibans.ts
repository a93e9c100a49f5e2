import { createHash } from "node:crypto";

// A country, the letters that its account numbers open with, and how many digits follow.
const LAYOUTS = [
  ["DE", "", 18],
  ["AT", "", 16],
  ["ES", "", 20],
  ["FR", "", 23],
  ["PL", "", 24],
  ["GB", "WEST", 14],
  ["IT", "X", 22],
  ["LC", "HEMM", 24],
] as const;

/** A valid IBAN in groups of four, the same for each seed. */
export function makeIban(seed: number): string {
  const [country, bank, length] = LAYOUTS[seed % LAYOUTS.length] ?? LAYOUTS[0];
  const noise = BigInt(`0x${createHash("sha256").update(String(seed)).digest("hex")}`);
  const account = bank + String(noise).slice(-length);
  const digits = [...`${account}${country}00`].map((one) => Number.parseInt(one, 36)).join("");
  const check = String(98n - (BigInt(digits) % 97n)).padStart(2, "0");
  return `${country}${check}${account}`.replace(/.{4}(?=.)/g, "$& ");
}
