"use client";

import { type ReactNode, useEffect, useRef } from "react";
import { PANE_ID } from "../commands/focus";
import { isTypingIn } from "../commands/keys";
import { Skeleton } from "../ui/skeleton";

export function PaneHeader({ children }: { children: ReactNode }) {
  return (
    <div className="box-content flex h-12 shrink-0 items-center gap-2 border-b px-4 md:ps-6">
      {children}
    </div>
  );
}

/** Takes the focus on opening, so that a screen reader names it and the arrow keys scroll it. */
export function PaneBody({ label, children }: { label: string; children: ReactNode }) {
  const body = useRef<HTMLElement>(null);
  useEffect(() => {
    const { activeElement } = document;
    if (!isTypingIn(activeElement) && !activeElement?.closest("[role=dialog]"))
      body.current?.focus();
  }, []);
  return (
    <section
      id={PANE_ID}
      ref={body}
      aria-label={`Open: ${label}`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which a keyboard must be able to do.
      tabIndex={0}
      className="relative flex-1 overflow-y-auto outline-none focus-visible:shadow-[inset_0_2px_var(--color-accent)]"
    >
      <div className="mx-auto max-w-4xl space-y-6 p-4 md:p-6">{children}</div>
    </section>
  );
}

export function PaneSkeleton() {
  return (
    <div className="mx-auto w-full max-w-4xl space-y-4 p-4 md:p-6">
      <Skeleton className="h-6 w-2/3" />
      <Skeleton className="h-4 w-1/3" />
      <Skeleton className="h-40" />
      <Skeleton className="h-24" />
    </div>
  );
}
