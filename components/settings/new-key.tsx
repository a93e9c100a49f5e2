"use client";

import { useState } from "react";
import { createKeyAction } from "@/app/(console)/[org]/settings/keys/actions";
import type { KeyRequest } from "@/lib/access/keys";
import { CurlLine } from "../agents/curl-line";
import { useWorkspace } from "../shell/workspace";
import { CopyBlock } from "../ui/copy";
import { Checkbox, Field, Form } from "../ui/form";

/** Makes a key and shows it, once. Without a request it makes a new agent too. */
export function NewKey({ request, onCreated }: { request?: KeyRequest; onCreated?: () => void }) {
  const { org, url } = useWorkspace();
  const [key, setKey] = useState<string>();

  function completed({ agent = "", test }: Record<string, string>): KeyRequest {
    if (!request) return { kind: "agent", agent, mustBeNew: true };
    return request.kind === "agent" ? { ...request, test: !!test } : request;
  }

  if (key && request?.kind === "hook") {
    return (
      <CopyBlock title="Address, shown only now" text={`${url}/api/v1/hooks/promptise/${key}`} />
    );
  }
  if (key) {
    return (
      <div className="space-y-3">
        <CopyBlock title="Key, shown only now" text={key} />
        {(!request || request.kind === "agent") && <CurlLine apiKey={key} />}
      </div>
    );
  }
  return (
    <Form
      action={(values) => createKeyAction(org, completed(values))}
      submit={request ? "Create key" : "Create agent"}
      onDone={(created) => {
        setKey(created);
        onCreated?.();
      }}
    >
      {!request && (
        <Field label="Agent name" name="agent" placeholder="billing-bot" autoComplete="off" />
      )}
      {request?.kind === "agent" && (
        <Checkbox
          label="Test key"
          name="test"
          hint="Escalations raised with a test key are marked as tests, and live keys never see them."
        />
      )}
    </Form>
  );
}
