/** Left where a secret was removed for good. */
export function maskedMarker(what: string): string {
  return `[masked: ${what}]`;
}

/** Left where a value was sealed. The tag is random, so no agent can write a real marker. */
export function hiddenMarker(what: string, tag: string): string {
  return `[hidden: ${what} #${tag}]`;
}

export const BY_AGENT = "by the agent";
export const BY_ORGANIZATION = "by your organization";
export const EDITED_VALUE = "edited value";
/** Added to one of those three, where the value at a hidden path appears again. */
export const AS_COPY = " as a copy";

/** Whether a path hid it, rather than a detector. */
export function isHiddenOnRequest(what: string): boolean {
  return what === BY_AGENT || what === BY_ORGANIZATION || what === EDITED_VALUE;
}

export const HIDDEN_MARKER = /\[hidden: ([\w ]{1,40}) #([0-9a-f]{8})\]/g;
export const ANY_MARKER = /\[(?:hidden: [\w ]{1,40} #[0-9a-f]{8}|masked: [\w ]{1,40})\]/g;

export function hiddenMarkersIn(text: string): string[] {
  return text.match(HIDDEN_MARKER) ?? [];
}
