import type { Escalation } from "@/lib/escalations/schema/escalation";
import { collapseWhitespace } from "@/lib/platform/text";
import { Prose } from "../value/text";
import { guessesOf } from "./suggestion-card";

/** Beside the verdicts, since the guess itself comes after the evidence and may be out of view. */
export function GuessLine({ escalation }: { escalation: Escalation }) {
  const { suggestion = {} } = escalation;
  const guess = guessesOf(suggestion, escalation).join("; ");
  const assumption = suggestion.assumption?.trim();
  if (!guess && !assumption) return null;
  const text = [guess && `Guesses: ${guess}.`, assumption && `Assumes: ${assumption}`];
  return (
    <p
      role="note"
      aria-label="The agent's guess, in short"
      className="wrap-anywhere line-clamp-3 text-soft text-xs"
    >
      <Prose text={collapseWhitespace(text.filter(Boolean).join(" "))} />
    </p>
  );
}
