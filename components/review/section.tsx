import type { ReactNode } from "react";

export function Section({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}) {
  return (
    <section aria-label={title} className="space-y-2">
      <div className="flex flex-wrap items-center gap-x-2">
        <h3 className="font-medium">{title}</h3>
        {aside && <span className="text-soft text-xs">{aside}</span>}
      </div>
      {children}
    </section>
  );
}
