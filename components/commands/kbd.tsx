"use client";

import clsx from "clsx";
import { useHydrated } from "../ui/use-hydrated";

const SYMBOLS: Record<string, string> = { Enter: "↵", Escape: "Esc" };

/** A shortcut beside its control. It is left out where there is no keyboard, unless it is `spoken`. */
export function Kbd({
  keys,
  spoken,
  className,
}: {
  keys: string;
  spoken?: boolean;
  className?: string;
}) {
  const modifier = useHydrated() && /Mac|iPad/.test(navigator.userAgent) ? "⌘" : "Ctrl";
  const parts = keys
    .split("+")
    .map((key) => (key === "mod" ? modifier : (SYMBOLS[key] ?? key.toUpperCase())));
  return (
    <kbd
      aria-hidden={spoken ? undefined : true}
      className={clsx(
        "h-fit shrink-0 whitespace-nowrap rounded border border-current/30 px-1 font-normal font-sans text-[0.6875rem] leading-4",
        !spoken && "pointer-coarse:hidden",
        className,
      )}
    >
      {parts.join(" ")}
    </kbd>
  );
}
