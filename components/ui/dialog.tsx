"use client";

import { type ComponentProps, lazy, Suspense } from "react";

const DialogPopup = lazy(() => import("./dialog-popup"));

/** Open for as long as it is rendered. Its code loads on first use, which keeps the inbox light. */
export function Dialog(props: ComponentProps<typeof DialogPopup>) {
  return (
    <Suspense>
      <DialogPopup {...props} />
    </Suspense>
  );
}
