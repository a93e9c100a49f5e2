"use client";

import {
  changeRoleAction,
  removeMemberAction,
} from "@/app/(console)/[org]/settings/members/actions";
import type { Member } from "@/lib/access/members";
import type { Role } from "@/lib/generated/prisma/enums";
import { humanize } from "@/lib/platform/text";
import { useWorkspace } from "../shell/workspace";
import { Badge } from "../ui/badge";
import { Card, Row, Rows } from "../ui/card";
import { ConfirmButton } from "../ui/confirm-button";
import { ROLES_EXPLAINED, RoleOptions } from "./role-options";
import { useDraft } from "./use-draft";

function MemberControls({ member: { id, name, role } }: { member: Member }) {
  const { org, person } = useWorkspace();
  const draft = useDraft({ role });
  const chosen = draft.values.role;
  const isSelf = id === person.id;
  return (
    <>
      <select
        aria-label={`Role of ${name}`}
        value={chosen}
        onChange={({ target }) => draft.update({ role: target.value as Role })}
        className="control w-auto"
      >
        <RoleOptions />
      </select>
      {chosen !== role ? (
        <ConfirmButton
          label="Change role"
          variant="primary"
          question={`Change ${isSelf ? "your own" : `${name}'s`} role from ${role} to ${chosen}?`}
          consequence={
            isSelf
              ? "You lose an admin's rights at once, and only another admin can give them back."
              : `The new role applies at once, to their personal tokens too. ${ROLES_EXPLAINED}`
          }
          action={() => changeRoleAction(org, { id, role: chosen }, { role })}
        />
      ) : (
        <ConfirmButton
          key="remove"
          label="Remove"
          question={`Remove ${name}?`}
          consequence="They lose access to this organization at once, and so do their tokens. Their decisions stay in the history."
          action={() => removeMemberAction(org, id)}
        />
      )}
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
