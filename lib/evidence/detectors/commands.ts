import type { DetectedSecret } from "./detector";

// A pattern cannot be sure that the quotes around a value are a pair, or that an address is quoted at all.

const COMMAND =
  /[;&|<>]{1,4}["']?(?:[a-z./~][a-z\d./_-]{1,255}|[A-Z]{4,64})(?:[;&|<>]{1,4}|(?=[\s"')]|$))/;

/** Whether a shell could read part of it as another command, or as a file to write. */
export function holdsCommand(value: string): boolean {
  return COMMAND.test(value);
}

/** The secret up to a command inside it, which must stay in sight. */
export function cutAtCommand(text: string, finding: DetectedSecret): DetectedSecret[] {
  const length = text.slice(finding.start, finding.end).search(COMMAND);
  if (length === -1) return [finding];
  return length === 0 ? [] : [{ ...finding, end: finding.start + length }];
}
