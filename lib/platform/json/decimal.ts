/** A JSON number, exactly: `sign × 0.digits × 10^magnitude`. Zero has no digits. */
export interface Decimal {
  sign: number;
  digits: string;
  magnitude: bigint;
}

// No exponent of a real number is longer, and reading a huge one as a bigint is slow.
const LONGEST_EXPONENT = 400;

export function decimalOf(text: string): Decimal | undefined {
  const [mantissa = "", exponent = "0"] = text.toLowerCase().split("e");
  const [whole = "", fraction = ""] = mantissa.replace("-", "").split(".");
  const all = whole + fraction;
  const first = all.search(/[1-9]/);
  if (first === -1) return { sign: 0, digits: "", magnitude: 0n };
  if (exponent.length > LONGEST_EXPONENT) return undefined;
  let end = all.length;
  while (all[end - 1] === "0") end -= 1;
  const magnitude = BigInt(exponent) + BigInt(whole.length - first);
  return { sign: text.startsWith("-") ? -1 : 1, digits: all.slice(first, end), magnitude };
}

/** Negative, zero or positive, with no rounding. NaN if either cannot be read. */
export function compareNumbers(leftText: string, rightText: string): number {
  const [left, right] = [decimalOf(leftText), decimalOf(rightText)];
  if (!left || !right) return Number.NaN;
  if (left.sign !== right.sign) return left.sign - right.sign;
  if (left.magnitude !== right.magnitude)
    return left.magnitude > right.magnitude ? left.sign : -left.sign;
  if (left.digits === right.digits) return 0;
  return left.digits > right.digits ? left.sign : -left.sign;
}
