"use client";

import { type ComponentProps, type ComponentType, createContext, use, useState } from "react";
import type { ChannelType } from "@/lib/generated/prisma/enums";
import { useCounts } from "../live/queries";
import { CopyButton } from "../ui/copy";
import { Checkbox, Field } from "../ui/form";

export interface Manifests {
  signed: string;
  socket: string;
}

const SECRET = { type: "password", autoComplete: "off" };

/** Stored settings are never shown, so in an edit every field starts empty and may stay so. */
export const IsEditing = createContext(false);

function Setting(props: ComponentProps<typeof Field>) {
  if (!use(IsEditing)) return <Field {...props} />;
  return <Field {...props} required={false} defaultValue={undefined} placeholder="Unchanged" />;
}

function Choice({
  label,
  name,
  options,
}: {
  label: string;
  name: string;
  options: Record<string, string>;
}) {
  const isEditing = use(IsEditing);
  return (
    <Field label={label} name={name}>
      {(control) => (
        <select {...control}>
          {isEditing && <option value="">Unchanged</option>}
          {Object.entries(options).map(([value, words]) =>
            isEditing && !value ? null : (
              <option key={value} value={value}>
                {words}
              </option>
            ),
          )}
        </select>
      )}
    </Field>
  );
}

function Webhook() {
  return (
    <>
      <Setting label="Address" name="url" type="url" placeholder="https://" />
      {!use(IsEditing) && (
        <Field label="Carries" name="agent">
          {(control) => <WebhookScope {...control} />}
        </Field>
      )}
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
    <Setting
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
      <Setting label="Bot token" name="botToken" placeholder="xoxb-" {...SECRET} />
      {socket ? (
        <Setting
          key="socket"
          label="App-level token"
          name="appToken"
          placeholder="xapp-"
          hint="With the scope connections:write."
          {...SECRET}
        />
      ) : (
        <Setting key="signed" label="Signing secret" name="signingSecret" {...SECRET} />
      )}
      <Setting label="Channel id" name="channel" placeholder="C0123456789" />
    </>
  );
}

function PagerDuty() {
  return (
    <>
      <Setting
        label="Integration key"
        name="routingKey"
        hint="Of an Events API v2 integration."
        {...SECRET}
      />
      <Choice
        label="Region"
        name="url"
        options={{
          "https://events.pagerduty.com/v2/enqueue": "United States",
          "https://events.eu.pagerduty.com/v2/enqueue": "Europe",
        }}
      />
      <Choice
        label="Pages for"
        name="everything"
        options={{ false: "High urgency and alerts", true: "Everything" }}
      />
    </>
  );
}

function OAuthLogin() {
  return (
    <>
      <Setting label="Mailbox" name="user" autoComplete="off" />
      <Setting
        label="Token address"
        name="tokenUrl"
        type="url"
        placeholder="https://login.microsoftonline.com/TENANT/oauth2/v2.0/token"
      />
      <div className="grid grid-cols-2 gap-3">
        <Setting label="Client id" name="clientId" autoComplete="off" />
        <Setting label="Client secret" name="clientSecret" {...SECRET} />
      </div>
      <Setting
        label="Refresh token"
        name="refreshToken"
        required={false}
        hint="Google needs one. Microsoft 365 does not."
        {...SECRET}
      />
    </>
  );
}

function Email() {
  const [usesOAuth, setUsesOAuth] = useState(false);
  return (
    <>
      <div className="grid grid-cols-[1fr_7.5rem] gap-3">
        <Setting label="SMTP server" name="host" placeholder="smtp.example.com" />
        <Setting label="Port" name="port" type="number" defaultValue={587} />
      </div>
      <Choice
        label="Encryption"
        name="security"
        options={{
          "": "Required: TLS on port 465, else STARTTLS",
          starttls: "STARTTLS",
          tls: "TLS",
          none: "None",
        }}
      />
      <Checkbox
        label="Sign in with OAuth 2"
        checked={usesOAuth}
        onChange={() => setUsesOAuth(!usesOAuth)}
      />
      {usesOAuth ? (
        <OAuthLogin />
      ) : (
        <div className="grid grid-cols-2 gap-3">
          <Setting label="User" name="user" required={false} autoComplete="off" />
          <Setting label="Password" name="password" required={false} {...SECRET} />
        </div>
      )}
      <Setting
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
      <Setting
        label="Runtime API address"
        name="url"
        type="url"
        placeholder="http://127.0.0.1:9100"
        hint="Deciding one of its alerts then resumes or stops the process."
      />
      <Setting label="Token" name="token" required={false} {...SECRET} />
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
