"use client";

import { Menu } from "@base-ui/react/menu";
import { Check } from "lucide-react";
import type { MenuItem } from "./menu";

interface Props {
  anchor: HTMLElement;
  groups: MenuItem[][];
  onClose: () => void;
}

export default function MenuPopup({ anchor, groups, onClose }: Props) {
  return (
    <Menu.Root open onOpenChange={(open) => open || onClose()}>
      <Menu.Portal>
        <Menu.Positioner anchor={anchor} align="start" sideOffset={4}>
          <Menu.Popup
            aria-label={anchor.textContent}
            finalFocus={() => anchor}
            className="max-h-(--available-height) w-56 divide-y overflow-y-auto overscroll-contain rounded-lg border bg-raised shadow-lg outline-none"
          >
            {[...groups.entries()].map(([place, items]) => (
              <Menu.Group key={place} className="p-1 empty:hidden">
                {[...items.entries()].map(([line, { label, checked, onClick }]) => (
                  <Menu.Item
                    key={line}
                    onClick={onClick}
                    aria-current={checked}
                    className="flex h-8 pointer-coarse:h-10 cursor-pointer items-center justify-between gap-2 rounded-md px-2 outline-none data-highlighted:bg-hover"
                  >
                    <span className="truncate">{label}</span>
                    {checked && <Check className="size-4 shrink-0 text-accent" />}
                  </Menu.Item>
                ))}
              </Menu.Group>
            ))}
          </Menu.Popup>
        </Menu.Positioner>
      </Menu.Portal>
    </Menu.Root>
  );
}
