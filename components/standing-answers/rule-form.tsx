"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { settleFindingAction } from "@/app/(console)/[org]/findings/actions";
import { createRuleAction, replayRuleAction } from "@/app/(console)/[org]/standing-answers/actions";
import type { RuleDraft } from "@/lib/insights/draft-rule";
import type { ActionResult } from "@/lib/platform/action-result";
import { AgentOptions } from "../agents/agent-options";
import { callAction } from "../live/call-action";
import { usePreview } from "../live/use-preview";
import { PageBody } from "../shell/page-body";
import { PageHeader } from "../shell/page-header";
import { useWorkspace } from "../shell/workspace";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { Field, Form } from "../ui/form";
import { CallFields } from "./call-fields";
import { bodyOf, type FormState, stateOf, type Update } from "./form-state";
import { QuestionFields } from "./question-fields";
import { ReplayResult } from "./replay-result";

const TYPES: Record<FormState["type"], string> = {
  question: "Answer a question",
  call: "Decide a call",
  instruction: "Give an instruction",
};

function Definition({ state, update }: { state: FormState; update: Update }) {
  return (
    <div className="space-y-4">
      <div className="flex flex-wrap gap-1.5">
        {Object.entries(TYPES).map(([type, label]) => (
          <Button
            key={type}
            aria-pressed={state.type === type}
            onClick={() => update({ type: type as FormState["type"] })}
          >
            {label}
          </Button>
        ))}
      </div>
      {state.type === "question" && <QuestionFields state={state} update={update} />}
      {state.type === "call" && <CallFields state={state} update={update} />}
      {state.type === "instruction" && (
        <Field
          label="Instruction"
          name="instruction"
          hint="An instruction decides nothing by itself. The agent reads it in its guidance."
        >
          {(control) => (
            <textarea
              {...control}
              rows={4}
              value={state.instruction}
              onChange={({ target }) => update({ instruction: target.value })}
              className="control block"
            />
          )}
        </Field>
      )}
      <div className="grid gap-3 sm:grid-cols-2">
        <Field label="For" name="agent">
          {(control) => (
            <select
              {...control}
              value={state.agent}
              onChange={({ target }) => update({ agent: target.value })}
            >
              <AgentOptions />
            </select>
          )}
        </Field>
        <Field
          label="Until"
          name="expiresAt"
          type="date"
          required={false}
          max="9999-01-01"
          hint="Leave this blank to keep the standing answer until it is revoked."
          value={state.until}
          onChange={({ target }) => update({ until: target.value })}
        />
      </div>
    </div>
  );
}

export function RuleForm({ draft }: { draft: RuleDraft }) {
  const { org } = useWorkspace();
  const router = useRouter();
  const [state, setState] = useState(() => stateOf(draft));
  const form = bodyOf(state);
  const body = "body" in form ? form.body : undefined;
  const replay = usePreview(body, () => replayRuleAction(org, body ?? ""));

  const { outcome: replayed } = replay;

  async function save(): Promise<ActionResult<string>> {
    const outcome = await createRuleAction(org, body ?? "");
    if (!outcome.ok) return outcome;
    const { finding } = draft;
    if (finding && state.type === "instruction" && [draft.agent, ""].includes(state.agent)) {
      await callAction(() => settleFindingAction(org, finding, "fixed", outcome.value));
    }
    return outcome;
  }

  return (
    <>
      <PageHeader title="New standing answer" />
      <PageBody>
        <Form
          action={save}
          submit="Save standing answer"
          needsButton
          disabled={!replayed?.ok}
          knownErrors={replayed?.ok ? undefined : replayed?.errors}
          onDone={() => router.push(`/${org}/standing-answers`)}
        >
          <Card title="What it does">
            <Definition
              state={state}
              update={(change) => setState((current) => ({ ...current, ...change }))}
            />
          </Card>
          {(state.type !== "instruction" || replayed?.ok === false) && (
            <Card title="Replayed on history">
              {"missing" in form ? (
                <p className="text-soft">{form.missing}</p>
              ) : (
                <ReplayResult {...replay} />
              )}
            </Card>
          )}
        </Form>
      </PageBody>
    </>
  );
}
