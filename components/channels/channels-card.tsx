"use client";

import { useRouter } from "next/navigation";
import { useState, useTransition } from "react";
import { toast } from "sonner";
import {
  createChannelAction,
  removeChannelAction,
  testChannelAction,
} from "@/app/(console)/[org]/settings/channels/actions";
import type { PresentedChannel } from "@/lib/deliveries/schema";
import type { ChannelType } from "@/lib/generated/prisma/enums";
import { humanize } from "@/lib/text";
import { callAction } from "../live/call-action";
import { useWorkspace } from "../shell/workspace";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Card, Row, Rows } from "../ui/card";
import { ConfirmButton } from "../ui/confirm-button";
import { CopyBlock } from "../ui/copy";
import { Dialog } from "../ui/dialog";
import { Field, Form } from "../ui/form";
import { Notice } from "../ui/notice";
import { CHANNEL_FORMS, type Manifests } from "./channel-fields";

function TestButton({ id }: { id: string }) {
  const { org } = useWorkspace();
  const router = useRouter();
  const [sending, startSending] = useTransition();
  async function send(): Promise<void> {
    const outcome = await callAction(() => testChannelAction(org, id));
    const error = outcome.ok ? outcome.value : outcome.message;
    if (error) toast.error("The test did not arrive", { description: error, duration: 10_000 });
    else toast.success("The test was sent");
    router.refresh();
  }
  return (
    <Button small disabled={sending} onClick={() => startSending(send)}>
      Send a test
    </Button>
  );
}

function NewChannel({
  type,
  manifests,
  onClose,
}: {
  type: ChannelType;
  manifests: Manifests;
  onClose: () => void;
}) {
  const { org } = useWorkspace();
  const [made, setMade] = useState<PresentedChannel>();
  const { label, Fields } = CHANNEL_FORMS[type];
  const create = (values: Record<string, string>) =>
    createChannelAction(org, {
      type,
      ...Object.fromEntries(Object.entries(values).filter(([, value]) => value)),
    });
  return (
    <Dialog title={made ? `${made.name} is added` : label} onClose={onClose}>
      {made ? (
        <div className="space-y-3">
          {made.warnings?.map((warning) => (
            <Notice key={warning} tone="caution">
              Nothing can be sent to it yet. {warning}
            </Notice>
          ))}
          {made.secret && <CopyBlock title="Signing secret, shown only now" text={made.secret} />}
          <TestButton id={made.id} />
        </div>
      ) : (
        <Form action={create} submit="Add channel" onDone={setMade}>
          <Fields manifests={manifests} />
          <Field label="Name" name="name" required={false} placeholder={label} />
        </Form>
      )}
    </Dialog>
  );
}

function ChannelRow({
  channel: { id, type, name, target, agent, status, error },
}: {
  channel: PresentedChannel;
}) {
  const { org } = useWorkspace();
  const detail = (
    <>
      {CHANNEL_FORMS[type].label} · {target}
      {agent && ` · outcomes for ${agent}`}
      {error && <span className="block text-danger">{error}</span>}
      {status === "disabled" && "A test that arrives enables it again."}
    </>
  );
  return (
    <Row
      title={
        <>
          {name} {status !== "working" && <Badge tone="danger">{humanize(status)}</Badge>}
        </>
      }
      detail={detail}
    >
      <TestButton id={id} />
      <ConfirmButton
        label="Remove"
        question={`Remove ${name}?`}
        consequence="Its secrets are erased, and what is still queued for it is not sent."
        action={() => removeChannelAction(org, id)}
      />
    </Row>
  );
}

export function ChannelsCard({
  channels,
  manifests,
}: {
  channels: PresentedChannel[];
  manifests: Manifests;
}) {
  const router = useRouter();
  const [adding, setAdding] = useState<ChannelType>();
  function close(): void {
    setAdding(undefined);
    router.refresh();
  }
  return (
    <>
      <Card
        title="Channels"
        description="Messages carry the ask and a link, never the evidence. Secrets are stored encrypted."
      >
        <Rows empty="None yet, so no one outside the console hears of an escalation.">
          {channels.map((channel) => (
            <ChannelRow key={channel.id} channel={channel} />
          ))}
        </Rows>
      </Card>
      <Card title="Add a channel">
        <div className="flex flex-wrap gap-2">
          {Object.entries(CHANNEL_FORMS).map(([type, { label }]) => (
            <Button key={type} onClick={() => setAdding(type as ChannelType)}>
              {label}
            </Button>
          ))}
        </div>
      </Card>
      {adding && <NewChannel type={adding} manifests={manifests} onClose={close} />}
    </>
  );
}
