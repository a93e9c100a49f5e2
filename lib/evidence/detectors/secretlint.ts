import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import { humanize } from "../../platform/text";
import type { DetectedSecret } from "./detector";

// Secretlint's own runner is asynchronous and made for files, so its rules are called directly.

interface Rule {
  meta: { id: string };
  create: (
    context: { createTranslator: () => () => void; report: (found: Report) => void },
    options: object,
  ) => { file: (source: { content: string }) => void };
}

interface Report {
  range: [start: number, end: number];
}

// These report a whole file, address or line where only its secret may be hidden, or no secret.
const UNSUITED = /-(aws|gcp|basicauth|database-connection-string|privatekey|filter-comments)$/;
const HINT = /[A-Za-z0-9]{13}/;
const SHORTEST_TOKEN = 24;

let reported: DetectedSecret[] = [];

const scanners = (rules as unknown as Rule[])
  .filter(({ meta }) => !UNSUITED.test(meta.id))
  .map((rule) => {
    const what = `${humanize(rule.meta.id.replace(/.*-rule-/, ""))} token`;
    const report = ({ range: [start, end] }: Report) => reported.push({ start, end, what });
    return rule.create({ createTranslator: () => () => {}, report }, {});
  });

/** Leaps through prose, which a pattern would read letter by letter. */
function hasLongWord(text: string): boolean {
  for (let start = 0; start + SHORTEST_TOKEN <= text.length; ) {
    const space = text.lastIndexOf(" ", start + SHORTEST_TOKEN - 1);
    if (space < start) return true;
    start = space + 1;
  }
  return false;
}

/** Tokens in the formats that Secretlint's recommended rules know. */
export function findKnownTokens(text: string): DetectedSecret[] {
  if (!hasLongWord(text) || !HINT.test(text)) return [];
  reported = [];
  // In an embedded document, the letter of an escape would join the token after it.
  const source = { content: text.replace(/\\[nrt]/g, "  ") };
  for (const scanner of scanners) scanner.file(source);
  return reported;
}
