"use client";

import { toast } from "sonner";
import {
  changeRoleAction,
  removeMemberAction,
} from "@/app/(console)/[org]/settings/members/actions";
import type { Member } from "@/lib/access/members";
import { humanize } from "@/lib/text";
import { callAction } from "../live/call-action";
import { useWorkspace } from "../shell/workspace";
import { Badge } from "../ui/badge";
import { Card, Row, Rows } from "../ui/card";
import { ConfirmButton } from "../ui/confirm-button";
import { ROLES_EXPLAINED, RoleOptions } from "./role-options";
import { useSaved } from "./use-saved";

function MemberControls({ member: { id, name, role } }: { member: Member }) {
  const { org } = useWorkspace();
  const saved = useSaved();
  async function changeRole(chosen: string): Promise<void> {
    const outcome = await callAction(() => changeRoleAction(org, { id, role: chosen }));
    if (outcome.ok) saved();
    else toast.error(outcome.message);
  }
  return (
    <>
      <select
        aria-label={`Role of ${name}`}
        value={role}
        onChange={({ target }) => changeRole(target.value)}
        className="control w-auto"
      >
        <RoleOptions />
      </select>
      <ConfirmButton
        label="Remove"
        question={`Remove ${name}?`}
        consequence="They lose access to this organization at once, and so do their tokens. Their decisions stay in the history."
        action={() => removeMemberAction(org, id)}
      />
    </>
  );
}

export function MembersCard({ members }: { members: Member[] }) {
  const { person, may } = useWorkspace();
  return (
    <Card title="Members" description={ROLES_EXPLAINED}>
      <Rows>
        {members.map((member) => (
          <Row
            key={member.id}
            title={
              <>
                {member.name} {member.id === person.id && <Badge>You</Badge>}
              </>
            }
            detail={member.email}
          >
            {may("admin") ? (
              <MemberControls member={member} />
            ) : (
              <span className="text-soft">{humanize(member.role)}</span>
            )}
          </Row>
        ))}
      </Rows>
    </Card>
  );
}
