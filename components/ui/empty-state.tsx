import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface Props {
  icon: LucideIcon;
  title: string;
  text: string;
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, text, children }: Props) {
  return (
    <div className="m-auto flex max-w-xs flex-col items-center px-6 py-12 text-center">
      <span className="mb-3 grid size-10 place-items-center rounded-xl border bg-inset text-soft">
        <Icon className="size-5" />
      </span>
      <p className="font-medium text-base">{title}</p>
      <p className="mt-1 text-soft">{text}</p>
      {children && <div className="mt-4">{children}</div>}
    </div>
  );
}
