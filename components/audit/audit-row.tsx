import type { SettingChange } from "@/lib/platform/history-changes";
import { parseStored } from "@/lib/platform/json/parse";
import type { Json } from "@/lib/platform/json/value";
import type { AuditEntry } from "@/lib/records/audit";
import { outcomeOf } from "../inbox/labels";
import type { AsJson } from "../live/queries";
import { Disclosure } from "../ui/disclosure";
import { OrgLink } from "../ui/org-link";
import { Time } from "../ui/time";
import { Prose } from "../value/text";
import { Tree } from "../value/tree";
import { AuditChanges } from "./audit-changes";
import { AUDIT_LABELS } from "./audit-labels";

export function AuditRow({ entry }: { entry: AsJson<AuditEntry> }) {
  const { event, verdict, actorName, actorEmail, at, escalationId, title, detail, decision } =
    entry;
  const what = verdict ? outcomeOf("decided", verdict).label : AUDIT_LABELS[event];
  const { changes = [] } = parseStored<{ changes?: SettingChange[] }>(detail ?? "{}");
  return (
    <li className="wrap-anywhere py-2.5">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4">
        <p>
          <span className="font-medium">{what}</span> · <Prose text={actorName} />{" "}
          {actorEmail && <span className="text-soft text-xs">{actorEmail}</span>}
        </p>
        <span className="text-soft text-xs">
          <Time at={at} as="exact" />
        </span>
      </div>
      {entry.subject && (
        <p className="py-0.5">
          <Prose text={entry.subject} />
        </p>
      )}
      {!escalationId && <AuditChanges changes={changes} />}
      {title && (
        <OrgLink
          path={`escalations/${escalationId}`}
          className="block truncate py-0.5 text-soft hover:underline"
        >
          <Prose text={title} />
        </OrgLink>
      )}
      {decision?.answer && (
        <p className="text-xs">
          <Prose text={decision.answer} />
        </p>
      )}
      {decision?.firstApprover && (
        <p className="text-soft text-xs">
          First approved by <Prose text={decision.firstApprover} />
        </p>
      )}
      {detail && detail !== "{}" && (
        <Disclosure summary={<span className="text-soft text-xs">Details</span>}>
          {() => <Tree value={parseStored<Json>(detail)} />}
        </Disclosure>
      )}
    </li>
  );
}
