import type { ActionResult } from "@/lib/platform/action-result";
import type { ProblemCode } from "@/lib/platform/errors";
import { stringifyJson } from "@/lib/platform/json/stringify";

const PATIENCE_MS = 10_000;
const SIGNED_OUT = "Your sign-in had ended. Send your answer again.";

/** Nothing where it is unknown whether the server took it: the reply was lost, late or an error of its own. */
export async function postAnswer<Value>(
  org: string,
  path: string,
  body: object,
): Promise<ActionResult<Value> | undefined> {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  try {
    const response = await fetch(`/api/console/${org}/${path}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: stringifyJson(body),
      signal: giveUp.signal,
    });
    if (response.ok) return { ok: true, value: await response.json() };
    if (response.status >= 500) return undefined;
    const { code, detail }: { code: ProblemCode; detail: string } = await response.json();
    return { ok: false, code, message: code === "unauthenticated" ? SIGNED_OUT : detail };
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}
