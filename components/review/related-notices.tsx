import { History } from "lucide-react";
import { outcomeOf } from "../inbox/labels";
import { Notice } from "../ui/notice";
import { Time } from "../ui/time";
import { Passage } from "../value/passage";
import { EscalationLink } from "./escalation-link";
import type { Review } from "./use-review";

type Related = Review["related"][number];

const HEADLINES: Record<Related["relation"], string> = {
  approved: "This same call was already approved",
  changed: "This same call was already approved, with changes",
  rejected: "This same call was already rejected",
  pending: "This same call is also waiting elsewhere",
  replaced: "The agent asked this before",
};

const RESULTS = {
  succeeded: "It ran and succeeded.",
  failed: "It ran and failed.",
  stale: "It did not run.",
};

function RelatedNotice({ related }: { related: Related }) {
  const {
    id,
    relation,
    count,
    status,
    verdict,
    decidedByName,
    agentName,
    resultStatus,
    redeemedAt,
    note,
  } = related;
  const { label } = outcomeOf(status, verdict);
  const isMild = relation === "replaced" && (!verdict || verdict === "return");
  return (
    <Notice tone={isMild ? "neutral" : "caution"} icon={isMild ? History : undefined}>
      <p className="font-medium">
        {HEADLINES[relation]}
        {count > 1 && ` (${count} times)`}
      </p>
      <p>
        {status === "pending"
          ? `Raised by ${agentName}`
          : `${label}${decidedByName ? ` by ${decidedByName}` : ""}`}{" "}
        <Time at={related.closedAt ?? related.createdAt} as="ago" />.{" "}
        {resultStatus ? RESULTS[resultStatus] : redeemedAt && "It may have run."}{" "}
        <EscalationLink id={id}>Open it</EscalationLink>
      </p>
      {note && <Passage text={note} className="border-edge border-s-2 ps-2" />}
    </Notice>
  );
}

/** Warnings about the same call matter while there is still a decision to make. */
export function RelatedNotices({ related, isPending }: { related: Related[]; isPending: boolean }) {
  return related
    .filter(({ relation }) => isPending || relation === "replaced")
    .map((one) => <RelatedNotice key={one.relation} related={one} />);
}
