"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import {
  inviteAction,
  withdrawInvitationAction,
} from "@/app/(console)/[org]/settings/members/actions";
import type { Invitation } from "@/lib/access/invitations";
import { humanize } from "@/lib/platform/text";
import { useWorkspace } from "../shell/workspace";
import { Button } from "../ui/button";
import { Card, Row, Rows } from "../ui/card";
import { ConfirmButton } from "../ui/confirm-button";
import { CopyBlock } from "../ui/copy";
import { Dialog } from "../ui/dialog";
import { Field, Form } from "../ui/form";
import { Time } from "../ui/time";
import { RoleOptions } from "./role-options";

function InviteDialog({ onClose }: { onClose: () => void }) {
  const { org } = useWorkspace();
  const [link, setLink] = useState<string>();
  return (
    <Dialog
      title="Invite a member"
      description="You get a link to send to the new member. Holdpoint also emails it if a mail server is set up. The link works once, within seven days."
      onClose={onClose}
    >
      {link ? (
        <CopyBlock title="Invitation link, shown only now" text={link} />
      ) : (
        <Form action={(values) => inviteAction(org, values)} submit="Create link" onDone={setLink}>
          <Field label="Email" name="email" type="email" />
          <Field label="Role" name="role">
            {(control) => (
              <select {...control} defaultValue="operator">
                <RoleOptions />
              </select>
            )}
          </Field>
        </Form>
      )}
    </Dialog>
  );
}

export function InvitationsCard({ invitations }: { invitations: Invitation[] }) {
  const { org } = useWorkspace();
  const router = useRouter();
  const [inviting, setInviting] = useState(false);
  function close(): void {
    setInviting(false);
    router.refresh();
  }
  return (
    <Card
      title="Invitations"
      description="No one can join without an invitation."
      action={<Button onClick={() => setInviting(true)}>Invite</Button>}
    >
      <Rows empty="No open invitations.">
        {invitations.map(({ id, email, role, expiresAt }) => (
          <Row
            key={id}
            title={email}
            detail={
              <>
                {humanize(role ?? "")} · expires <Time at={expiresAt} as="until" />
              </>
            }
          >
            <ConfirmButton
              label="Withdraw"
              question={`Withdraw the invitation for ${email}?`}
              consequence="The invitation's link stops working."
              action={() => withdrawInvitationAction(org, id)}
            />
          </Row>
        ))}
      </Rows>
      {inviting && <InviteDialog onClose={close} />}
    </Card>
  );
}
