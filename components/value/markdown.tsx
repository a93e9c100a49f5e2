"use client";

import { lazy, memo, Suspense } from "react";
import { spellOutInProse } from "@/lib/platform/invisibles";
import { LongText } from "./long-text";
import { Prose } from "./text";

const MarkdownBody = lazy(() => import("./markdown-body"));

// The parser takes quadratic time on heaps of markup, and recurses on deep nesting.
const LONGEST = 20_000;
const MOST_MARKUP = 1500;
const DEEP_NESTING = /^[ \t>*+\d.)-]{60}/m;

function isSafeToParse(text: string): boolean {
  if (text.length > LONGEST || DEEP_NESTING.test(text.replace(/-{3,}/g, "---"))) return false;
  return (text.match(/[*_~[\]<>|`]/g)?.length ?? 0) <= MOST_MARKUP;
}

export const Markdown = memo(function Markdown({ text }: { text: string }) {
  const plain = (
    <div dir="auto" className="verbatim">
      <LongText text={text} draw={Prose} />
    </div>
  );
  if (!isSafeToParse(text)) return plain;
  return (
    <Suspense fallback={plain}>
      <MarkdownBody text={spellOutInProse(text)} />
    </Suspense>
  );
});
