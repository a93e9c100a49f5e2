"use client";

import { diffWordsWithSpace } from "diff";
import { Fragment, memo } from "react";
import { changesBetween, type ValueChange } from "@/lib/platform/json/changes";
import { formatPath, type Json } from "@/lib/platform/json/value";
import { LongText } from "./long-text";
import { ExactText } from "./text";
import { Tree } from "./tree";

// Shorter strings are easier to compare whole.
const LONG_TEXT = 80;

function Side({ label, value, className }: { label: string; value?: Json; className: string }) {
  if (value === undefined) return null;
  return (
    <div className={`flex gap-3 rounded px-2 py-0.5 ${className}`}>
      <span className="w-7 shrink-0 text-soft">{label}</span>
      <div className="min-w-0 flex-1">
        <Tree value={value} />
      </div>
    </div>
  );
}

function Difference({ before, after }: ValueChange) {
  const isLongText =
    typeof before === "string" && typeof after === "string" && before.length > LONG_TEXT;
  const parts = isLongText && diffWordsWithSpace(before, after, { timeout: 100 });
  if (!parts) {
    return (
      <>
        <Side label="Was" value={before} className="bg-danger-wash" />
        {after === undefined && <p className="px-2 text-soft">Removed</p>}
        <Side label="Now" value={after} className="bg-good-wash" />
      </>
    );
  }
  return (
    <p className="verbatim font-mono text-xs">
      {[...parts.entries()].map(([place, { added, removed, value }]) => {
        const text = <LongText text={value} />;
        if (added)
          return (
            <ins key={place} className="bg-good-wash text-good">
              {text}
            </ins>
          );
        if (removed)
          return (
            <del key={place} className="bg-danger-wash text-danger">
              {text}
            </del>
          );
        return <Fragment key={place}>{text}</Fragment>;
      })}
    </p>
  );
}

export default memo(function ChangeList({ before, after }: { before: Json; after: Json }) {
  return (
    <ul aria-label="Changes" className="space-y-3">
      {changesBetween(before, after).map((change) => (
        <li key={JSON.stringify(change.path)} className="space-y-1">
          <p className="wrap-anywhere font-mono text-xs">
            <ExactText text={formatPath(change.path) || "arguments"} />
          </p>
          <Difference {...change} />
        </li>
      ))}
    </ul>
  );
});
