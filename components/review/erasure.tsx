"use client";

import { useState } from "react";
import { eraseAction } from "@/app/(console)/[org]/escalations/actions";
import type { Escalation } from "@/lib/escalations/schema/escalation";
import { useWorkspace } from "../shell/workspace";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Checkbox, Form } from "../ui/form";

const ERASED = {
  evidence: "This escalation's evidence has been erased.",
  everything:
    "This escalation's evidence, what it asked and the text of its answer have been erased.",
};

/** Says what is gone from a closed escalation, and lets an admin erase it. */
export function Erasure({ escalation: { id, status, erased } }: { escalation: Escalation }) {
  const { org, may } = useWorkspace();
  const [asking, setAsking] = useState(false);
  const canErase = may("admin") && status !== "pending" && erased !== "everything";
  if (!canErase && !erased) return null;
  const close = () => setAsking(false);
  return (
    <div className="flex items-center gap-2 text-soft">
      {erased && <p>{ERASED[erased]}</p>}
      {canErase && (
        <Button variant="quiet" small onClick={() => setAsking(true)}>
          Erase…
        </Button>
      )}
      {asking && (
        <Dialog title="Erase this escalation's evidence?" onClose={close}>
          <Form
            action={({ all }) => eraseAction(org, id, { extent: all ? "everything" : "evidence" })}
            submit="Erase for good"
            onDone={close}
          >
            <p className="text-soft">
              This erases the trigger, attempts, goal, summary and the run's state, for the agent
              too. A title that was made from the summary is also erased. The record of who decided,
              when and how is kept.
            </p>
            <Checkbox
              name="all"
              label="Also the ask, the answer's words and all notes"
              hint="An approved call that has not run yet can then no longer run."
            />
          </Form>
        </Dialog>
      )}
    </div>
  );
}
