"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { revokeKeyAction } from "@/app/(console)/[org]/settings/keys/actions";
import type { KeyRequest, KeySummary } from "@/lib/access/keys";
import { useWorkspace } from "../shell/workspace";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Card, Row, Rows } from "../ui/card";
import { ConfirmButton } from "../ui/confirm-button";
import { Dialog } from "../ui/dialog";
import { Time } from "../ui/time";
import { NewKey } from "./new-key";

const KINDS = {
  agent: "Agent key",
  fleet: "Fleet key",
  member: "Personal token",
  hook: "Hook address",
};

function KeyRow({ summary }: { summary: KeySummary }) {
  const { org } = useWorkspace();
  const { id, kind, test, hint, owner, createdAt, lastUsedAt } = summary;
  const title = (
    <>
      {owner ?? "Any agent"}{" "}
      <code className="font-mono font-normal text-soft text-xs">…{hint}</code>
      {test && <Badge>Test</Badge>}
    </>
  );
  const detail = (
    <>
      {KINDS[kind]} · made <Time at={createdAt} as="ago" /> ·{" "}
      {lastUsedAt ? (
        <>
          last used <Time at={lastUsedAt} as="ago" />
        </>
      ) : (
        "never used"
      )}
    </>
  );
  return (
    <Row title={title} detail={detail}>
      <ConfirmButton
        label="Revoke"
        question={`Revoke the key ending ${hint}?`}
        consequence="The key stops working at once. Escalations that were raised with it are kept."
        action={() => revokeKeyAction(org, id)}
      />
    </Row>
  );
}

interface Props {
  title: string;
  description: string;
  keys: KeySummary[];
  create: { label: string; request: KeyRequest; explanation: string };
}

export function KeysCard({ title, description, keys, create }: Props) {
  const router = useRouter();
  const [creating, setCreating] = useState(false);
  function close(): void {
    setCreating(false);
    router.refresh();
  }
  return (
    <Card
      title={title}
      description={description}
      action={<Button onClick={() => setCreating(true)}>{create.label}</Button>}
    >
      <Rows empty="None yet.">
        {keys.map((summary) => (
          <KeyRow key={summary.id} summary={summary} />
        ))}
      </Rows>
      {creating && (
        <Dialog title={create.label} description={create.explanation} onClose={close}>
          <NewKey request={create.request} />
        </Dialog>
      )}
    </Card>
  );
}
