import { useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { toast } from "sonner";
import type { ActionResult } from "@/lib/platform/action-result";
import { explainFailure } from "../ui/form-errors";
import { callAction, goToSignIn } from "./call-action";

/** For one-click changes: runs the action, says how it went, and rereads the page. */
export function useAction(): (
  action: () => Promise<ActionResult<unknown>>,
  done: string,
) => Promise<void> {
  const client = useQueryClient();
  const router = useRouter();
  return async (action, done) => {
    const outcome = await callAction(action);
    if (outcome.ok) toast.success(done);
    else if (outcome.code === "unauthenticated") return goToSignIn();
    else toast.error(explainFailure(outcome));
    client.invalidateQueries();
    // A refresh that fails leaves the console for the browser's error page.
    if (outcome.ok || outcome.code !== "unavailable") router.refresh();
  };
}
