"use client";

import type { CSSProperties, ReactNode } from "react";
import { Toaster } from "sonner";
import { UnsentAnswers } from "../answer/unsent-answers";
import { FailingChannels } from "../channels/banners";
import { useDesktopNotifications } from "../channels/desktop";
import { Keyboard } from "../commands/keyboard";
import { Connection } from "../live/connection";
import { Navigation } from "./navigation";

const TOAST_COLOURS = {
  "--normal-bg": "var(--color-raised)",
  "--normal-text": "var(--color-ink)",
  "--normal-border": "var(--color-line)",
  fontFamily: "inherit",
} as CSSProperties;

export function Shell({ children }: { children: ReactNode }) {
  useDesktopNotifications();
  return (
    <Keyboard>
      <div className="isolate flex h-dvh flex-col">
        <a
          href="#main"
          className="fixed start-2 top-2 z-10 not-focus:sr-only rounded-md border bg-raised px-3 py-1.5"
        >
          Skip to the content
        </a>
        <Connection />
        <FailingChannels />
        <UnsentAnswers />
        <div className="flex min-h-0 flex-1">
          <div className="w-56 shrink-0 border-e bg-panel max-lg:hidden">
            <Navigation />
          </div>
          <main id="main" tabIndex={-1} className="flex min-w-0 flex-1 flex-col outline-none">
            {children}
          </main>
        </div>
        {/* Low enough to fit over the header, where it hides nothing that is being decided. */}
        <Toaster
          position="top-center"
          offset={4}
          mobileOffset={{ top: 4, left: 8, right: 8 }}
          toastOptions={{ classNames: { toast: "py-2!", description: "text-soft!" } }}
          duration={2500}
          style={TOAST_COLOURS}
        />
      </div>
    </Keyboard>
  );
}
