"use client";

import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

interface Props {
  summary: ReactNode;
  className?: string;
  /** Drawn only while open. */
  children: () => ReactNode;
}

export function Disclosure({ summary, className, children }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <div>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className={clsx("flex w-full gap-1.5 text-start -outline-offset-2", className)}
      >
        <ChevronRight
          className={clsx("mt-[3px] size-3.5 shrink-0 text-soft", open && "rotate-90")}
        />
        {summary}
      </button>
      {open && children()}
    </div>
  );
}
