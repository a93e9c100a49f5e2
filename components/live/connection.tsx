"use client";

import { useQueryClient } from "@tanstack/react-query";
import { WifiOff } from "lucide-react";
import { useEffect, useState } from "react";
import { useWorkspace } from "../shell/workspace";
import { createRefresher } from "./queries";
import { DATABASE_AWAY, followChanges, LOST } from "./stream";

const TROUBLES = new Map([
  [LOST, "Connection lost."],
  [DATABASE_AWAY, "Holdpoint cannot reach its database."],
]);

/** Keeps the screen current, and says so when it cannot. */
export function Connection() {
  const { org } = useWorkspace();
  const client = useQueryClient();
  const [trouble, setTrouble] = useState<string>();

  useEffect(() => {
    const refresh = createRefresher(client);
    // Covers what changed between the page's rendering and now.
    refresh();
    return followChanges((signal) => {
      setTrouble(TROUBLES.get(signal));
      // When the stream is refused, a read finds out whether the reason is a sign-out.
      if (signal === org || signal === "*" || signal === LOST) refresh();
    });
  }, [org, client]);

  return (
    <div role="status">
      {trouble && (
        <p className="flex items-center justify-center gap-2 border-b bg-caution-wash px-3 py-1.5 text-caution">
          <WifiOff className="size-4 shrink-0" />
          {trouble} What you see may be out of date. Reconnecting…
        </p>
      )}
    </div>
  );
}
