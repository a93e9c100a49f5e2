import type { ReactNode } from "react";

export function PageBody({
  width = "max-w-2xl",
  children,
}: {
  width?: string;
  children: ReactNode;
}) {
  return (
    <div className="relative flex-1 overflow-y-auto">
      <div className={`mx-auto space-y-5 p-4 sm:py-8 ${width}`}>{children}</div>
    </div>
  );
}
