import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { Outcome } from "@/lib/outcome";
import { callAction } from "./call-action";

const TYPING_MS = 300;

/** What the server says of exactly this draft, once typing pauses. Undefined until then. */
export function usePreview<Value>(
  draft: string | undefined,
  preview: () => Promise<Outcome<Value>>,
): Outcome<Value> | undefined {
  const [settled, setSettled] = useState(draft);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(draft), TYPING_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  return useQuery({
    queryKey: ["preview", draft],
    queryFn: () => callAction(preview),
    enabled: draft !== undefined && draft === settled,
    meta: { isPolled: true },
  }).data;
}
