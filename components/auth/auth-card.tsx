import type { ReactNode } from "react";
import { Logo } from "../ui/logo";

interface Props {
  title: string;
  lead: string;
  children?: ReactNode;
}

/** A page outside any organization. */
export function AuthCard({ title, lead, children }: Props) {
  return (
    <main className="grid min-h-dvh place-items-center bg-panel p-4">
      <title>{`${title} · Holdpoint`}</title>
      <div className="w-full max-w-sm pb-16">
        <div className="mb-5 flex items-center gap-2 font-semibold text-base">
          <Logo /> Holdpoint
        </div>
        <div className="rounded-xl border bg-canvas p-6 shadow-xs">
          <h1 className="wrap-anywhere font-semibold text-lg">{title}</h1>
          <p className="wrap-anywhere mt-1 text-soft">{lead}</p>
          {children && <div className="mt-5">{children}</div>}
        </div>
      </div>
    </main>
  );
}
