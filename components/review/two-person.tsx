import { Users } from "lucide-react";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import { isApproved } from "@/lib/escalations/vocabulary";
import { Notice } from "../ui/notice";
import { Time } from "../ui/time";
import { Passage } from "../value/passage";

export function TwoPerson({
  escalation: { twoPerson, status, decision },
}: {
  escalation: Escalation;
}) {
  const first = twoPerson?.first;
  if (first && isApproved(decision?.verdict)) {
    return (
      <Notice tone="good" icon={Users}>
        Approved by two people: {first.by}, then {decision?.by.name}.
      </Notice>
    );
  }
  if (first && status !== "pending") {
    return (
      <Notice tone="neutral" icon={Users}>
        <p>
          {first.by} had given a first approval{first.arguments !== null && ", with changes"}.
        </p>
        {first.note && <Passage text={first.note} />}
      </Notice>
    );
  }
  if (!twoPerson || status !== "pending") return null;
  return (
    <Notice tone="accent" icon={Users}>
      {first ? (
        <p>
          <span className="font-medium">
            {first.by} approved this{first.arguments !== null && " with changes"}
          </span>{" "}
          <Time at={first.at} as="ago" />. A second person must also approve. If you edit the call,
          your edit becomes the first approval.
        </p>
      ) : (
        <p>Two different people must approve the same arguments. One rejection is final.</p>
      )}
      {first?.note && <Passage text={first.note} />}
    </Notice>
  );
}
