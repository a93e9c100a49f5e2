"use client";

import { lazy, type ReactNode, Suspense, useState } from "react";

const load = () => import("./menu-popup");
const MenuPopup = lazy(load);

export interface MenuItem {
  label: string;
  checked?: boolean;
  onClick: () => void;
}

/** `groups` is read on opening. The popup's code loads on first use, which keeps the inbox light. */
export function Menu({ groups, children }: { groups: () => MenuItem[][]; children: ReactNode }) {
  const [anchor, setAnchor] = useState<HTMLElement>();
  return (
    <>
      <button
        type="button"
        aria-haspopup="menu"
        aria-expanded={!!anchor}
        onPointerEnter={load}
        onClick={({ currentTarget }) => setAnchor(currentTarget)}
        className="flex h-8 pointer-coarse:h-10 w-full items-center gap-2 rounded-md px-2 text-start hover:bg-hover"
      >
        {children}
      </button>
      <Suspense>
        {anchor && (
          <MenuPopup anchor={anchor} groups={groups()} onClose={() => setAnchor(undefined)} />
        )}
      </Suspense>
    </>
  );
}
