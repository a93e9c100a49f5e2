"use client";

import { Popover } from "@base-ui/react/popover";
import { CircleHelp } from "lucide-react";

/** A figure's definition, which opens on hover, by key or by touch. */
export function Help({ about, children }: { about: string; children: string }) {
  return (
    <Popover.Root>
      <Popover.Trigger
        openOnHover
        aria-label={`How “${about}” is counted`}
        className="-m-1 grid size-7 shrink-0 place-items-center rounded-md text-soft hover:text-ink"
      >
        <CircleHelp className="size-3.5" />
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Positioner sideOffset={4} collisionPadding={12} className="z-20">
          <Popover.Popup
            aria-label={about}
            className="max-w-72 rounded-lg border bg-raised px-3 py-2 shadow-lg outline-none"
          >
            {children}
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}
