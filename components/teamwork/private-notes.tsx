"use client";

import { useQueryClient } from "@tanstack/react-query";
import { StickyNote } from "lucide-react";
import { useTransition } from "react";
import { toast } from "sonner";
import { addNoteAction } from "@/app/(console)/[org]/escalations/teamwork-actions";
import type { AnswerState } from "../answer/use-answer";
import { focusPane } from "../commands/focus";
import { Kbd } from "../commands/kbd";
import { keyOf } from "../commands/keys";
import { callAction } from "../live/call-action";
import type { Review } from "../review/use-review";
import { useWorkspace } from "../shell/workspace";
import { Button } from "../ui/button";
import { Notice } from "../ui/notice";
import { Time } from "../ui/time";
import { Passage } from "../value/passage";

export const PRIVATE_NOTE_ID = "private-note";

function NoteForm({ id, answer: { draft, update } }: { id: string; answer: AnswerState }) {
  const { org } = useWorkspace();
  const client = useQueryClient();
  const [saving, startSaving] = useTransition();
  const text = draft.privateNote ?? "";
  function close(): void {
    if (document.activeElement?.closest("fieldset")?.querySelector(`#${PRIVATE_NOTE_ID}`))
      focusPane();
    update(() => ({ privateNote: undefined }));
  }

  function save(): void {
    if (saving || !text.trim()) return;
    startSaving(async () => {
      const outcome = await callAction(() => addNoteAction(org, id, text));
      if (!outcome.ok) return void toast.error(outcome.message);
      await client.invalidateQueries();
      close();
    });
  }

  return (
    <fieldset
      className="min-w-0 space-y-2"
      onKeyDown={(event) => {
        const key = keyOf(event.nativeEvent);
        if (key === "Escape" && !text) close();
        if (key !== "mod+Enter") return;
        // Elsewhere this sends the answer to the agent.
        event.preventDefault();
        if (!event.repeat) save();
      }}
    >
      <textarea
        id={PRIVATE_NOTE_ID}
        // biome-ignore lint/a11y/noAutofocus: while it is empty, its button was just pressed.
        autoFocus={!text}
        dir="auto"
        aria-label="For colleagues only"
        placeholder="For colleagues only. The agent never sees this."
        value={text}
        onChange={({ target }) => update(() => ({ privateNote: target.value }))}
        className="control field-sizing-content block min-h-14 resize-none"
      />
      <div className="flex justify-end gap-2">
        <Button variant="quiet" onClick={close}>
          Cancel
        </Button>
        <Button disabled={saving || !text.trim()} onClick={save}>
          Save note <Kbd keys="mod+Enter" />
        </Button>
      </div>
    </fieldset>
  );
}

export function PrivateNotes({ review, answer }: { review: Review; answer: AnswerState }) {
  const notes = review.timeline.filter(({ event, detail }) => event === "noted" && detail);
  return (
    <>
      {[...notes.entries()].map(([place, { actorName, at, detail }]) => (
        <Notice key={place} tone="neutral" icon={StickyNote}>
          <p className="text-soft text-xs">
            <span className="font-medium text-ink">{actorName}</span>, privately,{" "}
            <Time at={at} as="ago" />
          </p>
          <Passage text={(detail as { note: string }).note} />
        </Notice>
      ))}
      {answer.draft.privateNote !== undefined && (
        <NoteForm id={review.escalation.id} answer={answer} />
      )}
    </>
  );
}
