import clsx from "clsx";
import { LongText } from "./long-text";
import { Prose } from "./text";

/** A passage that a person or an agent wrote, in its own direction and with its line breaks. */
export function Passage({ text, className }: { text: string; className?: string }) {
  return (
    <span dir="auto" className={clsx("verbatim block", className)}>
      <LongText text={text} draw={Prose} />
    </span>
  );
}
