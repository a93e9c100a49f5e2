"use client";

import { Stamp } from "lucide-react";
import { addWordingAction } from "@/app/(console)/[org]/standing-answers/actions";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import type { Precedent } from "@/lib/insights/precedent";
import { useAction } from "../live/use-action";
import { useWorkspace } from "../shell/workspace";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Passage } from "../value/passage";

/** Resemblance never answers. It shows the standing answer, and a manager says whether it applies. */
function SimilarRule({
  rule: { id, text, wording },
  escalation,
}: {
  rule: NonNullable<Precedent["nearRule"]>;
  escalation: Escalation;
}) {
  const { org, may } = useWorkspace();
  const act = useAction();
  const done =
    escalation.status === "pending"
      ? "Added for next time. This escalation still needs your answer."
      : "Added";
  return (
    <Notice tone="accent" icon={Stamp}>
      <p className="font-medium">A standing answer covers a question that resembles this one</p>
      <Passage text={text} className="max-h-24 overflow-y-auto" />
      {may("manager") && (
        <div className="flex flex-wrap items-center gap-x-2 pt-1">
          <Button small onClick={() => act(() => addWordingAction(org, id, wording), done)}>
            Add this wording
          </Button>
          <Passage text={`“${wording}”`} className="text-soft text-xs" />
        </div>
      )}
    </Notice>
  );
}

function RuleNotes({ notes }: { notes: Precedent["ruleNotes"] }) {
  return (
    <Notice tone="neutral" icon={Stamp}>
      <p className="font-medium">Why no standing answer decided this</p>
      <ul className="space-y-2">
        {notes.map(({ id, text, reasons }) => (
          <li key={id}>
            <Passage text={reasons.join(" ")} />
            <Passage
              text={text ?? "A standing answer that is restricted to another team came close."}
              className="max-h-24 overflow-y-auto text-soft text-xs"
            />
          </li>
        ))}
      </ul>
    </Notice>
  );
}

export function NearRule({
  precedent,
  escalation,
}: {
  precedent?: Precedent;
  escalation: Escalation;
}) {
  if (!precedent) return null;
  const { ruleNotes, nearRule } = precedent;
  return (
    <>
      {ruleNotes.length > 0 && <RuleNotes notes={ruleNotes} />}
      {nearRule && <SimilarRule rule={nearRule} escalation={escalation} />}
    </>
  );
}
