"use client";

import { type ComponentType, memo, useMemo, useState } from "react";
import { chunksOf } from "./chunks";
import { spellOutInValue } from "./invisibles";
import { Exact } from "./text";

type Drawer = ComponentType<{ text: string }>;

/** Plain until it nears the screen. The browser does not even lay it out before that. */
function LaterChunk({ text, draw: Draw }: { text: string; draw: Drawer }) {
  const [near, setNear] = useState(false);
  function watch(element: HTMLElement | null): (() => void) | undefined {
    if (!element || near) return undefined;
    const observer = new IntersectionObserver((entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) setNear(true);
    });
    observer.observe(element);
    return () => observer.disconnect();
  }
  return (
    <span
      ref={watch}
      className="block [contain-intrinsic-block-size:auto_60lh] [content-visibility:auto]"
    >
      {near ? <Draw text={text} /> : spellOutInValue(text)}
    </span>
  );
}

/** Text of any length, whole, that stays quick to draw. */
export const LongText = memo(function LongText({
  text,
  draw: Draw = Exact,
}: {
  text: string;
  draw?: Drawer;
}) {
  const chunks = useMemo(() => chunksOf(text), [text]);
  // Up to some tens of kilobytes, drawing it all is quick and the scroll bar never jumps.
  if (chunks.length <= 12) return <Draw text={text} />;
  return chunks.map((chunk) => <LaterChunk key={chunk.start} text={chunk.text} draw={Draw} />);
});
