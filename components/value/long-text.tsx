"use client";

import { type ComponentType, memo, useMemo, useState } from "react";
import { spellOutInValue } from "@/lib/platform/invisibles";
import { chunksOf } from "./chunks";
import { ExactText } from "./text";

interface Props {
  text: string;
  draw?: ComponentType<{ text: string }>;
}

const SHORT = 400;
// Up to this length the text is one piece, so that its lines break naturally.
const ONE_PIECE = 48_000;
const LAID_OUT_WHEN_SEEN =
  "block [contain-intrinsic-block-size:auto_60lh] [content-visibility:auto]";

/** Plain until it comes on screen, since highlighting can take an element for each character. */
function Piece({ text, draw: Draw = ExactText, className }: Props & { className?: string }) {
  const [seen, setSeen] = useState(false);
  function watch(element: HTMLElement | null): (() => void) | undefined {
    if (!element || seen) return undefined;
    const observer = new IntersectionObserver((entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) setSeen(true);
    });
    observer.observe(element);
    return () => observer.disconnect();
  }
  return (
    <span ref={watch} className={className}>
      {seen ? <Draw text={text} /> : spellOutInValue(text)}
    </span>
  );
}

/** Text of any length, whole, that stays quick to draw. */
export const LongText = memo(function LongText({ text, draw: Draw = ExactText }: Props) {
  const chunks = useMemo(() => text.length > ONE_PIECE && chunksOf(text), [text]);
  if (text.length <= SHORT) return <Draw text={text} />;
  if (!chunks) return <Piece text={text} draw={Draw} />;
  return chunks.map((chunk) => (
    <Piece key={chunk.start} text={chunk.text} draw={Draw} className={LAID_OUT_WHEN_SEEN} />
  ));
});
