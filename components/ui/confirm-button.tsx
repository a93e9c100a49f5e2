"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import type { ActionResult } from "@/lib/platform/action-result";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { type Confirmation, Form } from "./form";

interface Props extends Confirmation {
  label: string;
  variant?: "quiet" | "primary";
  action: () => Promise<ActionResult>;
}

/** For what cannot be undone. Reloads the page's data afterwards. */
export function ConfirmButton({ label, variant = "quiet", question, consequence, action }: Props) {
  const [asking, setAsking] = useState(false);
  const router = useRouter();
  function onDone(): void {
    setAsking(false);
    router.refresh();
  }
  return (
    <>
      <Button variant={variant} small onClick={() => setAsking(true)}>
        {label}
      </Button>
      {asking && (
        <Dialog title={question} onClose={() => setAsking(false)}>
          <Form action={() => action()} submit={label} onDone={onDone}>
            <p className="text-soft">{consequence}</p>
          </Form>
        </Dialog>
      )}
    </>
  );
}
