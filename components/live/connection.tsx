"use client";

import { useQueryClient } from "@tanstack/react-query";
import { WifiOff } from "lucide-react";
import { useEffect, useState } from "react";
import { useWorkspace } from "../shell/workspace";
import { refresher } from "./queries";
import { followChanges, LOST } from "./stream";

/** Keeps the screen current, and says so when it cannot. */
export function Connection() {
  const { org } = useWorkspace();
  const client = useQueryClient();
  const [lost, setLost] = useState(false);

  useEffect(() => {
    const refresh = refresher(client);
    // Covers what changed between the page's rendering and now.
    refresh();
    return followChanges((signal) => {
      setLost(signal === LOST);
      // When the stream is refused, a read finds out whether the reason is a sign-out.
      if (signal === org || signal === "*" || signal === LOST) refresh();
    });
  }, [org, client]);

  return (
    <div role="status">
      {lost && (
        <p className="flex items-center justify-center gap-2 border-b bg-caution-wash px-3 py-1.5 text-caution">
          <WifiOff className="size-4 shrink-0" />
          Connection lost. What you see may be out of date. Reconnecting…
        </p>
      )}
    </div>
  );
}
