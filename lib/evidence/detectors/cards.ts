import { type Detector, notAfter } from "./detector";

// Visa, Mastercard, American Express, Discover, JCB, UnionPay and Diners Club, at their usual lengths.
const ISSUED =
  /^(4\d{15}|(5[1-5]|2[2-7])\d{14}|3[47]\d{13}|(6011|64[4-9]\d|6[25]\d\d|35[2-8]\d)\d{12}|3[068]\d{12})$/;
const STARTS_WITH_DATE = /^2\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])/;
const CARD_WORD = /card|visa|amex|(?<![a-z])(pan|cc)(?![a-z])/i;
const ID_WORD =
  /((?<![a-z])(ids?|ref)|order|invoice|tracking|trace|ticket|serial|timestamp|reference)([ _-]?(no|number))?[\W_]{0,8}$/i;
const CAMEL_CASE_ID = /[a-z]Ids?\W{0,8}$/;

function passesLuhn(digits: string): boolean {
  let sum = 0;
  for (const [place, digit] of [...digits].reverse().entries()) {
    const weighted = Number(digit) * (place % 2 === 0 ? 1 : 2);
    sum += weighted > 9 ? weighted - 9 : weighted;
  }
  return sum % 10 === 0;
}

/** One long number in ten passes the checksum, so what it is called decides the doubtful cases. */
export function isCardNumber(written: string, context: string): boolean {
  const digits = written.replace(/[ -]/g, "");
  if (!/^[2-6]\d{12,18}$/.test(digits) || !passesLuhn(digits)) return false;
  // Ids are not written in groups of four.
  if (digits === written && (ID_WORD.test(context) || CAMEL_CASE_ID.test(context))) {
    return CARD_WORD.test(context) && ISSUED.test(digits);
  }
  if (CARD_WORD.test(context)) return true;
  return ISSUED.test(digits) && (digits !== written || !STARTS_WITH_DATE.test(digits));
}

export function namesCard(key: string): boolean {
  return CARD_WORD.test(key);
}

export function describeCard(written: string): string {
  return `card number ending ${written.slice(-4)}`;
}

const GROUPED = String.raw`\d{4}[ -]\d{4}[ -]\d{4}[ -]\d{4}|\d{4}[ -]\d{6}[ -]\d{4,5}`;

export const CARDS: Detector = {
  what: describeCard,
  hint: String.raw`\d{4}[ -]?\d{4}[ -]?\d\d`,
  pattern: new RegExp(
    String.raw`${notAfter("\\w-")}(?<!\d\.)(?:${GROUPED}|\d{13,19})(?!\w|[.-]\w)`,
    "g",
  ),
  confirm: (found, { index, input }, key) =>
    isCardNumber(found, index === 0 ? key : input.slice(Math.max(0, index - 32), index)),
};
