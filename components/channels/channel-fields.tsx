"use client";

import { type ComponentType, useState } from "react";
import type { ChannelType } from "@/lib/generated/prisma/enums";
import { useCounts } from "../live/queries";
import { CopyButton } from "../ui/copy";
import { Checkbox, Field } from "../ui/form";

export interface Manifests {
  signed: string;
  socket: string;
}

const SECRET = { type: "password", autoComplete: "off" };

function Webhook() {
  return (
    <>
      <Field label="Address" name="url" type="url" placeholder="https://" />
      <Field label="Carries" name="agent">
        {(control) => <WebhookScope {...control} />}
      </Field>
    </>
  );
}

function WebhookScope(control: { id: string; name: string; className: string }) {
  return (
    <select {...control}>
      <option value="">Every escalation's events</option>
      {useCounts().agents.map(({ name }) => (
        <option key={name} value={name}>
          Only {name}'s outcomes, for that agent
        </option>
      ))}
    </select>
  );
}

function SlackWebhook() {
  return (
    <Field
      label="Incoming webhook address"
      name="url"
      hint="It posts notices. To answer from Slack, add a Slack app instead."
      {...SECRET}
    />
  );
}

function SlackApp({ manifests }: { manifests: Manifests }) {
  const [socket, setSocket] = useState(false);
  return (
    <>
      <Checkbox
        label="Use Socket Mode"
        hint="For when Slack cannot reach this server."
        checked={socket}
        onChange={() => setSocket(!socket)}
      />
      <p className="text-soft">
        In Slack, create an app from this manifest, install it, and invite it to the channel.{" "}
        <CopyButton
          label="Copy the manifest"
          text={() => (socket ? manifests.socket : manifests.signed)}
        />
      </p>
      <Field label="Bot token" name="botToken" placeholder="xoxb-" {...SECRET} />
      {socket ? (
        <Field
          key="socket"
          label="App-level token"
          name="appToken"
          placeholder="xapp-"
          hint="With the scope connections:write."
          {...SECRET}
        />
      ) : (
        <Field key="signed" label="Signing secret" name="signingSecret" {...SECRET} />
      )}
      <Field label="Channel id" name="channel" placeholder="C0123456789" />
    </>
  );
}

function PagerDuty() {
  return (
    <>
      <Field
        label="Integration key"
        name="routingKey"
        hint="Of an Events API v2 integration."
        {...SECRET}
      />
      <Field label="Region" name="url">
        {(control) => (
          <select {...control}>
            <option value="">United States</option>
            <option value="https://events.eu.pagerduty.com/v2/enqueue">Europe</option>
          </select>
        )}
      </Field>
      <Checkbox
        label="Page for everything"
        name="everything"
        value="true"
        hint="Otherwise only for high urgency and alerts."
      />
    </>
  );
}

function Email() {
  return (
    <>
      <div className="grid grid-cols-[1fr_6rem] gap-3">
        <Field label="SMTP server" name="host" placeholder="smtp.example.com" />
        <Field label="Port" name="port" type="number" defaultValue={587} />
      </div>
      <Field label="Encryption" name="security">
        {(control) => (
          <select {...control}>
            <option value="">Required: TLS on port 465, else STARTTLS</option>
            <option value="tls">TLS</option>
            <option value="none">None</option>
          </select>
        )}
      </Field>
      <div className="grid grid-cols-2 gap-3">
        <Field label="User" name="user" required={false} autoComplete="off" />
        <Field label="Password" name="password" required={false} {...SECRET} />
      </div>
      <Field
        label="From"
        name="from"
        type="email"
        hint="It also sends invitations and password resets."
      />
    </>
  );
}

function Promptise() {
  return (
    <>
      <Field
        label="Runtime API address"
        name="url"
        type="url"
        placeholder="http://127.0.0.1:9100"
        hint="Deciding one of its alerts then resumes or stops the process."
      />
      <Field label="Token" name="token" required={false} {...SECRET} />
    </>
  );
}

export const CHANNEL_FORMS: Record<
  ChannelType,
  { label: string; Fields: ComponentType<{ manifests: Manifests }> }
> = {
  slack_app: { label: "Slack app", Fields: SlackApp },
  slack: { label: "Slack incoming webhook", Fields: SlackWebhook },
  pagerduty: { label: "PagerDuty", Fields: PagerDuty },
  email: { label: "Email", Fields: Email },
  webhook: { label: "Webhook", Fields: Webhook },
  promptise: { label: "Promptise runtime", Fields: Promptise },
};
