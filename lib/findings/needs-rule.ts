import type { Fix } from "./schema";

/** Such a finding is fixed for as long as a standing answer decides it, and cannot be marked so. */
export function needsRule({ type }: Fix): boolean {
  return type === "standing_answer" || type === "write_answer";
}
