import type { ReactNode } from "react";

interface CardProps {
  title: string;
  description?: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Card({ title, description, action, children }: CardProps) {
  return (
    <section aria-label={title} className="rounded-xl border p-4 sm:p-5">
      <div className="not-last:mb-4 flex items-start justify-between gap-4">
        <div>
          <h2 className="font-semibold text-base">{title}</h2>
          {description && <p className="mt-0.5 text-soft">{description}</p>}
        </div>
        {action}
      </div>
      {children}
    </section>
  );
}

export function Rows({ empty, children }: { empty?: string; children: ReactNode[] }) {
  if (children.length === 0)
    return <p className="rounded-lg bg-inset px-3 py-4 text-center text-soft">{empty}</p>;
  return <ul className="-mb-2 divide-y border-t">{children}</ul>;
}

export function Row({
  title,
  detail,
  children,
}: {
  title: ReactNode;
  detail: ReactNode;
  children?: ReactNode;
}) {
  return (
    <li className="flex items-center gap-2 py-2.5">
      <div className="min-w-0 flex-1">
        <div className="wrap-anywhere flex flex-wrap items-center gap-x-2 font-medium">{title}</div>
        <div className="wrap-anywhere text-soft text-xs">{detail}</div>
      </div>
      {children}
    </li>
  );
}
