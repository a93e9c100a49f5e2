import { type Detector, notAfter } from "./detector";
import { isInsideIban } from "./ibans";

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
  const digits = written.replace(/[\s-]/g, "");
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

const GAP = String.raw`[ \u00a0\u2007\u2009\u202f-]`;
const GROUPED = String.raw`\d{4}(?:${GAP}\d{4}){3}|\d{4}${GAP}\d{6}${GAP}\d{4,5}`;
// The year of an expiry date before the number would pass for its first group.
const NOT_A_YEAR = String.raw`(?!20|(?<=exp[a-z]{0,5}\W{1,2})[01])`;

export const CARDS: Detector = {
  what: describeCard,
  hint: String.raw`\d{4}${GAP}?\d{4}${GAP}?\d\d`,
  pattern: new RegExp(
    String.raw`(?=\d)${notAfter("\\w-")}(?<!\d\.)${NOT_A_YEAR}(?:${GROUPED}|\d{13,19})(?!\w|[.-]\w)`,
    "gi",
  ),
  confirm: (found, { index, input }, key) =>
    isCardNumber(found, index === 0 ? key : input.slice(Math.max(0, index - 32), index)) &&
    !isInsideIban(input, index),
};

const CODE_NAME = "cv[vc]2?|csc|(?:security|card verification) code";

export const SECURITY_CODES: Detector = {
  what: "card security code",
  hint: CODE_NAME,
  pattern: new RegExp(
    String.raw`\b(?:${CODE_NAME})(?: (?:is|was|code|number|on the back|of|on|(?:the|my) card)){0,5}[ :=#("']{1,4}(?<secret>\d{3,4})(?!\w|[.,/-]\d)`,
    "gi",
  ),
};
