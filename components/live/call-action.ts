import type { Outcome } from "@/lib/outcome";

export const UNREACHABLE = "Holdpoint cannot be reached. Check the connection and try again.";

/** A server action that never arrives is a failure like any other. */
export async function callAction<Value>(
  action: () => Promise<Outcome<Value>>,
): Promise<Outcome<Value>> {
  try {
    return await action();
  } catch {
    return { ok: false, code: "unavailable", message: UNREACHABLE };
  }
}

export function goToSignIn(): void {
  location.assign(`/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`);
}
