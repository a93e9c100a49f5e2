"use client";

import { Dialog } from "@base-ui/react/dialog";
import { Navigation } from "./navigation";

export default function NavigationDrawer({ onClose }: { onClose: () => void }) {
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Backdrop className="fixed inset-0 bg-scrim" />
        <Dialog.Popup
          aria-label="Navigation"
          onClick={({ target }) =>
            (target as Element).closest("a, nav button:not([aria-haspopup])") && onClose()
          }
          className="fixed inset-y-0 start-0 w-64 border-e bg-panel shadow-xl outline-none"
        >
          <Navigation />
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
