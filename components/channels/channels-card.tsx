"use client";

import { useRouter } from "next/navigation";
import { useState, useTransition } from "react";
import { toast } from "sonner";
import {
  createChannelAction,
  editChannelAction,
  removeChannelAction,
  testChannelAction,
} from "@/app/(console)/[org]/settings/channels/actions";
import type { ChannelForm } from "@/lib/deliveries/channels/form";
import type { PresentedChannel } from "@/lib/deliveries/schema";
import type { ChannelType } from "@/lib/generated/prisma/enums";
import { humanize } from "@/lib/platform/text";
import type { Routing } from "@/lib/routing/schema";
import { describeUses } from "@/lib/routing/uses";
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
import { ChannelFields } from "./channel-fields";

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

/** With `channel`, it edits that one, and what is left empty stays as it is. */
function ChannelDialog({
  type,
  channel,
  form: { label, parts },
  onClose,
}: {
  type: ChannelType;
  channel?: PresentedChannel;
  form: ChannelForm;
  onClose: () => void;
}) {
  const { org } = useWorkspace();
  const [made, setMade] = useState<PresentedChannel>();
  function save(values: Record<string, string>) {
    const given = Object.fromEntries(Object.entries(values).filter(([, value]) => value));
    if (!channel) return createChannelAction(org, { type, ...given });
    return editChannelAction(org, channel.id, given, {
      name: channel.name,
      target: channel.target,
    });
  }
  const title = made ? `${made.name} is ${channel ? "saved" : "added"}` : (channel?.name ?? label);
  return (
    <Dialog title={title} onClose={onClose}>
      {made ? (
        <div className="space-y-3">
          {made.warnings?.map((warning) => (
            <Notice key={warning} tone="caution">
              Holdpoint cannot send to this channel yet. {warning}
            </Notice>
          ))}
          {made.secret && (
            <CopyBlock
              title="Signing secret. Copy it now, because it is not shown again."
              text={made.secret}
            />
          )}
          <TestButton id={made.id} />
        </div>
      ) : (
        <Form action={save} submit={channel ? "Save channel" : "Add channel"} onDone={setMade}>
          {channel && (
            <p className="wrap-anywhere text-soft">
              This channel is set to {channel.target}. Fill in only what should change.
            </p>
          )}
          <ChannelFields parts={parts} isEditing={!!channel} />
          <Field label="Name" name="name" required={false} placeholder={channel?.name ?? label} />
        </Form>
      )}
    </Dialog>
  );
}

function ChannelRow({
  channel: { id, name, target, agent, status, error },
  typeLabel,
  routing,
  onEdit,
}: {
  channel: PresentedChannel;
  typeLabel: string;
  routing: Routing;
  onEdit: () => void;
}) {
  const { org } = useWorkspace();
  const detail = (
    <>
      {typeLabel} · {target}
      {agent && ` · outcomes for ${agent}`}
      {error && <span className="block text-danger">{error}</span>}
      {status === "disabled" && "To enable this channel again, send a test that arrives."}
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
      <Button variant="quiet" small onClick={onEdit}>
        Edit
      </Button>
      <ConfirmButton
        label="Remove"
        question={`Remove ${name}?`}
        consequence={`${describeUses(routing, id)} Removing the channel erases its secrets, and its queued messages are not sent. To replace a secret or an address, edit the channel instead.`}
        action={() => removeChannelAction(org, id)}
      />
    </Row>
  );
}

export function ChannelsCard({
  channels,
  forms,
  routing,
}: {
  channels: PresentedChannel[];
  routing: Routing;
  forms: Record<ChannelType, ChannelForm>;
}) {
  const router = useRouter();
  const [open, setOpen] = useState<{ type: ChannelType; channel?: PresentedChannel }>();
  function close(): void {
    setOpen(undefined);
    router.refresh();
  }
  return (
    <>
      <Card
        title="Channels"
        description="A message says what the agent asks and links to the console. It never includes the evidence. A channel's secrets are stored encrypted."
      >
        <Rows empty="There are no channels yet, so escalations appear only in the console.">
          {channels.map((channel) => (
            <ChannelRow
              key={channel.id}
              channel={channel}
              typeLabel={forms[channel.type].label}
              routing={routing}
              onEdit={() => setOpen({ type: channel.type, channel })}
            />
          ))}
        </Rows>
      </Card>
      <Card title="Add a channel">
        <div className="flex flex-wrap gap-2">
          {Object.entries(forms).map(([type, { label }]) => (
            <Button key={type} onClick={() => setOpen({ type: type as ChannelType })}>
              {label}
            </Button>
          ))}
        </div>
      </Card>
      {open && (
        <ChannelDialog
          type={open.type}
          channel={channels.find(({ id }) => id === open.channel?.id) ?? open.channel}
          form={forms[open.type]}
          onClose={close}
        />
      )}
    </>
  );
}
