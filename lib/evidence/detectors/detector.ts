export interface DetectedSecret {
  start: number;
  end: number;
  /** Named in the marker. */
  what: string;
}

/**
 * Every pattern must run in linear time: an unbounded repeat is never followed by something
 * required, unless a boundary allows only one start in each run of those characters.
 */
export interface Detector {
  what: string | ((found: string) => string);
  /** A cheap, case-blind pattern without which `pattern` cannot match. */
  hint: string;
  /** Global. The group `secret`, which ends the match, is what is masked; else the whole match. */
  pattern: RegExp;
  confirm?: (found: string, match: RegExpExecArray, key: string) => boolean;
}

/** Not inside a word, though `\n` in an embedded document and `%20` in a URL both end one. */
export function notAfter(characters: string): string {
  return String.raw`(?:(?<![${characters}])|(?<=\\[nrt]|%[0-9A-Fa-f]{2}))`;
}

/** `key` is the name the text is stored under, which can tell a card number from an id. */
export function createSecretFinder(
  detectors: Detector[],
): (text: string, key?: string) => DetectedSecret[] {
  const anyHint = new RegExp([...new Set(detectors.map(({ hint }) => hint))].join("|"), "i");
  const hinted = detectors.map((detector) => ({
    ...detector,
    hint: new RegExp(detector.hint, "i"),
  }));

  return (text, key = "") => {
    const findings: DetectedSecret[] = [];
    if (!anyHint.test(text)) return findings;
    for (const { what, hint, pattern, confirm } of hinted) {
      if (!hint.test(text)) continue;
      for (const match of text.matchAll(pattern)) {
        const found = match.groups?.secret ?? match[0];
        if (confirm && !confirm(found, match, key)) continue;
        const end = match.index + match[0].length;
        const name = typeof what === "string" ? what : what(found);
        findings.push({ start: end - found.length, end, what: name });
      }
    }
    return findings;
  };
}
