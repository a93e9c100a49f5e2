import type { ActionResult } from "@/lib/platform/action-result";

export const UNREACHABLE = "Holdpoint cannot be reached. Check the connection and try again.";

/** A server action that never arrives is a failure like any other. */
export async function callAction<Value>(
  action: () => Promise<ActionResult<Value>>,
): Promise<ActionResult<Value>> {
  try {
    return await action();
  } catch {
    return { ok: false, code: "unavailable", message: UNREACHABLE };
  }
}

/** Signing in leads back here, or to the item whose answer was refused. */
export function goToSignIn(openId?: string): void {
  const next = location.pathname + (openId ? `?id=${openId}` : location.search);
  location.assign(`/sign-in?${new URLSearchParams({ next })}`);
}
