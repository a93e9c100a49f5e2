import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { ActionResult } from "@/lib/platform/action-result";
import { callAction } from "./call-action";

const TYPING_MS = 300;

export interface Preview<Value> {
  /** Undefined until the server has answered. */
  outcome?: ActionResult<Value>;
  retry: () => void;
}

/** What the server says of exactly this draft, once typing pauses. */
export function usePreview<Value>(
  draft: string | undefined,
  preview: () => Promise<ActionResult<Value>>,
): Preview<Value> {
  const [settled, setSettled] = useState(draft);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(draft), TYPING_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  const { data, refetch } = useQuery({
    queryKey: ["preview", draft],
    queryFn: () => callAction(preview),
    enabled: draft !== undefined && draft === settled,
    meta: { isPolled: true },
  });
  return { outcome: data, retry: () => void refetch() };
}
