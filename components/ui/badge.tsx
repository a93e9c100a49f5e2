import clsx from "clsx";
import type { ReactNode } from "react";

export const TONES = {
  neutral: "bg-hover text-soft",
  accent: "bg-accent-wash text-accent",
  danger: "bg-danger-wash text-danger",
  caution: "bg-caution-wash text-caution",
  good: "bg-good-wash text-good",
};

export type Tone = keyof typeof TONES;

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span
      className={clsx(
        "inline-flex shrink-0 items-center gap-1 whitespace-nowrap rounded px-1.5 font-medium text-xs tabular-nums [&>svg]:size-3",
        TONES[tone],
      )}
    >
      {children}
    </span>
  );
}
