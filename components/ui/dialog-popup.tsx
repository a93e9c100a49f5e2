"use client";

import { Dialog as Base } from "@base-ui/react/dialog";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "./button";

interface Props {
  title: string;
  description?: string;
  onClose: () => void;
  children: ReactNode;
}

/** A stray click does not close it: it may show a key once. */
export default function DialogPopup({ title, description, onClose, children }: Props) {
  return (
    <Base.Root open disablePointerDismissal onOpenChange={onClose}>
      <Base.Portal>
        <Base.Backdrop className="fixed inset-0 bg-scrim" />
        <Base.Popup className="fixed inset-x-4 top-[10dvh] mx-auto max-h-[80dvh] max-w-lg overflow-y-auto rounded-xl border bg-canvas p-5 shadow-xl outline-none">
          <Base.Title className="wrap-anywhere pe-8 font-semibold text-base">{title}</Base.Title>
          {description && (
            <Base.Description className="mt-1 text-soft">{description}</Base.Description>
          )}
          <div className="mt-4">{children}</div>
          <IconButton icon={X} label="Close" onClick={onClose} className="absolute end-4 top-4" />
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}
