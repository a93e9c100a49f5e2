import type { ReactNode } from "react";

export function PageBody({ children }: { children: ReactNode }) {
  return (
    <div className="flex-1 overflow-y-auto">
      <div className="mx-auto max-w-2xl space-y-5 p-4 sm:py-8">{children}</div>
    </div>
  );
}
