"use client";

import { ArchiveRestore, Ban } from "lucide-react";
import { confirmRestoredAction } from "@/app/(console)/[org]/escalations/actions";
import { isOnHold, POLICY_BLOCKS } from "@/lib/escalations/vocabulary";
import { useWorkspace } from "../shell/workspace";
import { ConfirmButton } from "../ui/confirm-button";
import { Notice } from "../ui/notice";
import { Time } from "../ui/time";
import type { Review } from "./use-review";

function Restored({ escalation }: Pick<Review, "escalation">) {
  const { org, may } = useWorkspace();
  const { id, agent, status, restoredAt } = escalation;
  const isHeld = isOnHold(escalation);
  if (!restoredAt || !(isHeld || status === "pending")) return null;
  return (
    <Notice tone="caution" icon={ArchiveRestore}>
      <p className="font-medium">
        {isHeld ? "On hold since" : "Restored from"} a backup{isHeld && " was restored"}{" "}
        <Time at={restoredAt} as="ago" />
      </p>
      <p>
        The call may have run after that backup was taken. Check in the system that the call acts on
        {isHeld
          ? `. Until someone confirms that the call did not run, ${agent} cannot run it.`
          : " before you approve it."}
      </p>
      {isHeld && may("operator") && (
        <div className="-ms-2 flex flex-wrap gap-1">
          <ConfirmButton
            label="It did not run"
            question="Let this call run?"
            consequence={`${agent} can then take the approval and run the call, once.`}
            action={() => confirmRestoredAction(org, id, { ran: false })}
          />
          <ConfirmButton
            label="It already ran"
            question="Mark this call as run?"
            consequence={`The approval is then used up, and ${agent} is told that the call ran.`}
            action={() => confirmRestoredAction(org, id, { ran: true })}
          />
        </div>
      )}
    </Notice>
  );
}

/** What keeps an approval from running, although no one has rejected it. */
export function ApprovalNotices({ review: { escalation, policyBlock } }: { review: Review }) {
  return (
    <>
      {policyBlock && (
        <Notice tone="danger" icon={Ban}>
          {POLICY_BLOCKS[policyBlock]}
        </Notice>
      )}
      <Restored escalation={escalation} />
    </>
  );
}
