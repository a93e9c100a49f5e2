import { cutAtCommand } from "./commands";
import type { DetectedSecret } from "./detector";
import { findNamedSecret, NAME_HINT } from "./named";

const HINT = new RegExp(NAME_HINT, "i");
// An escape, a quoted string, or something after which quotes may no longer pair up as they seem to.
const QUOTING = /\\.|"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*'|[#`$"']|<</gs;
const ASSIGNED_TO =
  /(?<=(?<![\w-])([\w-]{1,60})(?:["']\]?)?[ \t]{0,8}(?:=>|:=|[=:])[ \t]{0,8}[bru]?)/y;
// These hand their arguments to another shell, which no longer sees the quotes.
const READS_AGAIN =
  /(?<![\w.-])(?:(?:eval|ssh|watch) |(?:[a-z]{0,2}sh|su(?: \S{1,32})?) -[a-z]?c )/;
const VARIABLE = /^\$[A-Za-z_]+$/;

/**
 * Secrets in quotes, whole, where the quotes are certainly a pair: inside those, `;` and `|` are
 * plain characters. In `echo "password=";reboot;""` they are not, and the command must stay in sight.
 */
export function findQuotedSecrets(text: string): DetectedSecret[] {
  const findings: DetectedSecret[] = [];
  if (!HINT.test(text)) return findings;
  const readAgainFrom = READS_AGAIN.exec(text)?.index ?? text.length;
  for (const { 0: piece, index } of text.matchAll(QUOTING)) {
    if (piece.startsWith("\\")) continue;
    if (piece.length < 2 || piece === "<<" || /^".*(\$[({]|`)/s.test(piece)) break;
    ASSIGNED_TO.lastIndex = index;
    const name = ASSIGNED_TO.exec(text)?.[1];
    const inside = piece.slice(1, -1);
    if (!name || VARIABLE.test(inside)) continue;
    for (const { start, end, what } of findNamedSecret(inside, name)) {
      const finding = { start: index + 1 + start, end: index + 1 + end, what };
      findings.push(...(index > readAgainFrom ? cutAtCommand(text, finding) : [finding]));
    }
  }
  return findings;
}
