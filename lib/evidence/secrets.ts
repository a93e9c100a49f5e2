import { ASSIGNMENTS } from "./detectors/assignments";
import { CARDS, describeCard, isCardNumber, namesCard, SECURITY_CODES } from "./detectors/cards";
import { cutAtCommand } from "./detectors/commands";
import { createSecretFinder, type DetectedSecret } from "./detectors/detector";
import { findNamedSecret, secretNamed } from "./detectors/named";
import { POSITIONS } from "./detectors/positions";
import { findQuotedSecrets } from "./detectors/quoted";
import { findKnownTokens } from "./detectors/secretlint";
import { TOKENS } from "./detectors/tokens";
import { maskedMarker } from "./markers";

const findByShape = createSecretFinder([
  ...TOKENS,
  CARDS,
  SECURITY_CODES,
  ...POSITIONS,
  ...ASSIGNMENTS,
]);

// Most keys and many values are one, and none has a secret's shape.
const SHORT_WORD = /^[A-Za-z_]{0,16}$/;

/** Credentials and card numbers in a string stored under `key`. */
export function findSecrets(text: string, key = ""): DetectedSecret[] {
  if (SHORT_WORD.test(text)) return findNamedSecret(text, key);
  return findByShape(text, key)
    .flatMap((finding) => cutAtCommand(text, finding))
    .concat(findKnownTokens(text), findQuotedSecrets(text), findNamedSecret(text, key));
}

/** A JSON number is a secret only when its name says so. */
export function secretInNumber(digits: string, key: string): string | undefined {
  if (namesCard(key) && isCardNumber(digits, key)) return describeCard(digits);
  return secretNamed(key, digits);
}

/** Findings that overlap become one, named after the first. */
export function replaceSecrets<Found extends DetectedSecret>(
  text: string,
  findings: Found[],
  replace: (found: string, finding: Found) => string,
): string {
  if (findings.length === 0) return text;
  const merged: Found[] = [];
  for (const finding of findings.toSorted((left, right) => left.start - right.start)) {
    const last = merged.at(-1);
    if (last && finding.start < last.end) last.end = Math.max(last.end, finding.end);
    else merged.push({ ...finding });
  }
  let result = "";
  let position = 0;
  for (const finding of merged) {
    result += text.slice(position, finding.start);
    result += replace(text.slice(finding.start, finding.end), finding);
    position = finding.end;
  }
  return result + text.slice(position);
}

/** For error messages, which may quote what came. */
export function withoutSecrets(text: string): string {
  return replaceSecrets(text, findSecrets(text), (_found, { what }) => maskedMarker(what));
}
