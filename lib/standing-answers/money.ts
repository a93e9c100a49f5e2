const COMMON_CODES = new Set(
  "usd eur gbp jpy chf cad aud nzd inr cny hkd sgd krw sek nok dkk pln czk brl mxn zar btc eth usdt usdc".split(
    " ",
  ),
);
// The others count only in capitals, since "all", "try" and "top" are among them.
const ALL_CODES = new Set(Intl.supportedValuesOf("currency"));

const UNIT =
  /^(?:[%‰％円元]|percent|pct|(?:dollar|euro|pound|cent|rupee|franc|peso|buck|bitcoin)s?|yen|yuan|kr|kroner|kronor|zl|zloty|pence|thousand|[mb]illion)$/i;
const AMOUNT = /^(\d+(?:[.,']\d{2,3}(?=[.,']))*)(?:[.,'](\d+))?$/;

export function isCurrencySymbol(word: string): boolean {
  return /^\p{Sc}$/u.test(word);
}

export function isCurrency(word: string): boolean {
  return isCurrencySymbol(word) || COMMON_CODES.has(word.toLowerCase()) || ALL_CODES.has(word);
}

/** Whether the number before this word is money or a percentage. */
export function isAmountUnit(word: string): boolean {
  return isCurrency(word) || UNIT.test(word);
}

/** As a JSON number. Where "1.000" could be one or a thousand, it is the larger. */
export function parseAmount(written: string): string | undefined {
  const [, grouped, last = ""] = AMOUNT.exec(written) ?? [];
  if (grouped === undefined) return undefined;
  const whole = grouped.replace(/\D/g, "").replace(/^0+(?=\d)/, "");
  if (!last) return whole;
  return last.length === 3 && whole !== "0" ? whole + last : `${whole}.${last}`;
}
