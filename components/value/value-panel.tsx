"use client";

import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { prettyJson } from "@/lib/platform/json/stringify";
import type { Json } from "@/lib/platform/json/value";
import { Button } from "../ui/button";
import { CopyButton } from "../ui/copy";
import { LongText } from "./long-text";
import { Tree } from "./tree";

interface Props {
  label: string;
  /** In place of the label, on screen. */
  heading?: ReactNode;
  value: Json;
  /** Long evidence scrolls in its box. What is being decided never does. */
  full?: boolean;
  /** In place of the usual readable form. */
  children?: ReactNode;
}

function rawText(value: Json): string {
  return typeof value === "string" ? value : prettyJson(value);
}

/** A value in readable form, with its raw form and a copy one click away. */
export function ValuePanel({ label, heading = label, value, full, children }: Props) {
  const [raw, setRaw] = useState(false);
  return (
    <figure aria-label={label} className="min-w-0 rounded-lg border bg-inset">
      <figcaption className="flex items-center gap-0.5 border-b py-1 ps-3 pe-1 text-soft text-xs">
        <span className="wrap-anywhere min-w-0 flex-1">{heading}</span>
        <Button variant="quiet" small aria-pressed={raw} onClick={() => setRaw(!raw)}>
          Raw
        </Button>
        <CopyButton text={() => rawText(value)} />
      </figcaption>
      <div className={clsx("px-3 py-2", !full && "max-h-[28rem] overflow-y-auto")}>
        {raw ? (
          <pre dir="ltr" className="verbatim font-mono text-xs">
            <LongText text={rawText(value)} />
          </pre>
        ) : (
          (children ?? <Tree value={value} />)
        )}
      </div>
    </figure>
  );
}
