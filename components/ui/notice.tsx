import clsx from "clsx";
import { CircleAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { TONES, type Tone } from "./badge";

interface Props {
  tone: Tone;
  icon?: LucideIcon;
  role?: "alert" | "status";
  children: ReactNode;
}

export function Notice({ tone, icon: Icon = CircleAlert, role, children }: Props) {
  return (
    <div role={role} className={clsx("flex gap-2.5 rounded-lg px-3 py-2", TONES[tone])}>
      <Icon className="mt-0.5 size-4 shrink-0" />
      <div className="wrap-anywhere min-w-0 flex-1 space-y-1 text-ink">{children}</div>
    </div>
  );
}
