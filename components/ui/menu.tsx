"use client";

import { Menu as Base } from "@base-ui/react/menu";
import { Check } from "lucide-react";
import type { ReactNode } from "react";

interface MenuProps {
  trigger: ReactNode;
  children: ReactNode;
}

export function Menu({ trigger, children }: MenuProps) {
  return (
    <Base.Root>
      <Base.Trigger className="flex h-8 pointer-coarse:h-10 w-full items-center gap-2 rounded-md px-2 text-start hover:bg-hover">
        {trigger}
      </Base.Trigger>
      <Base.Portal>
        <Base.Positioner align="start" sideOffset={4}>
          <Base.Popup className="w-56 rounded-lg border bg-raised p-1 shadow-lg outline-none">
            {children}
          </Base.Popup>
        </Base.Positioner>
      </Base.Portal>
    </Base.Root>
  );
}

interface ItemProps {
  onClick: () => void;
  checked?: boolean;
  children: ReactNode;
}

export function MenuItem({ onClick, checked, children }: ItemProps) {
  return (
    <Base.Item
      onClick={onClick}
      aria-current={checked}
      className="flex h-8 pointer-coarse:h-10 cursor-pointer items-center justify-between gap-2 rounded-md px-2 outline-none data-highlighted:bg-hover"
    >
      <span className="truncate">{children}</span>
      {checked && <Check className="size-4 shrink-0 text-accent" />}
    </Base.Item>
  );
}

export function MenuSeparator() {
  return <Base.Separator className="my-1 border-t" />;
}
