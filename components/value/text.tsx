import type { ReactNode } from "react";
import { ANY_MARKER } from "@/lib/evidence/markers";
import { SPELLED_OUT, spellOutInProse, spellOutInValue } from "@/lib/platform/invisibles";

const MARKED = new RegExp(`(${ANY_MARKER.source}|${SPELLED_OUT.source})`);

/** Splits on a pattern with one group, and draws the matches and what lies between them. */
export function drawParts(
  text: string,
  pattern: RegExp,
  match: (part: string, key: number) => ReactNode,
  between: (part: string, key: number) => ReactNode = String,
): ReactNode[] {
  return text.split(pattern).map((part, index) => (index % 2 === 1 ? match : between)(part, index));
}

function drawMark(part: string, key: number): ReactNode {
  const isCharacter = part.startsWith("⟨");
  return (
    <mark
      key={key}
      title={isCharacter ? "An invisible character" : undefined}
      className={`rounded px-0.5 ${isCharacter ? "bg-danger-wash text-danger" : "bg-caution-wash text-caution"}`}
    >
      {part}
    </mark>
  );
}

/** Words for reading: a title, a question, a note. */
export function Prose({ text }: { text: string }) {
  return drawParts(spellOutInProse(text), MARKED, drawMark);
}

/** Part of a call or of evidence, with every character in sight. */
export function ExactText({ text }: { text: string }) {
  return drawParts(spellOutInValue(text), MARKED, drawMark);
}
