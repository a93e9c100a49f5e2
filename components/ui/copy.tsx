"use client";

import copy from "copy-to-clipboard";
import { Check, Copy } from "lucide-react";
import { useState } from "react";
import { Button } from "./button";

/** `text` is a function because it can be a megabyte that is seldom wanted. */
export function CopyButton({ text, label = "Copy" }: { text: () => string; label?: string }) {
  const [copied, setCopied] = useState(false);
  async function onClick(): Promise<void> {
    setCopied(await copy(text()));
    setTimeout(() => setCopied(false), 1500);
  }
  return (
    <Button variant="quiet" small onClick={onClick}>
      {copied ? <Check /> : <Copy />}
      {copied ? "Copied" : label}
    </Button>
  );
}

export function CopyBlock({ title, text }: { title: string; text: string }) {
  return (
    <figure aria-label={title} className="rounded-lg border bg-inset">
      <figcaption className="flex items-center justify-between border-b py-1 ps-3 pe-1 text-soft text-xs">
        {title}
        <CopyButton text={() => text} />
      </figcaption>
      <pre className="verbatim p-3 font-mono text-xs">{text}</pre>
    </figure>
  );
}
