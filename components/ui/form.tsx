"use client";

import clsx from "clsx";
import { usePathname, useRouter } from "next/navigation";
import {
  type ComponentProps,
  createContext,
  type KeyboardEvent,
  type ReactNode,
  type SubmitEvent,
  use,
  useId,
  useState,
  useTransition,
} from "react";
import type { ActionFailure, ActionResult } from "@/lib/platform/action-result";
import type { FieldError } from "@/lib/platform/errors";
import { callAction } from "../live/call-action";
import { Button } from "./button";
import { Dialog } from "./dialog";
import { explainError, explainFailure, findInvalidInputs, isErrorOf } from "./form-errors";
import { Notice } from "./notice";
import { useHydrated } from "./use-hydrated";

const FieldErrors = createContext<FieldError[]>([]);

export interface Confirmation {
  question: string;
  consequence: string;
}

interface FormProps<Value> {
  action: (values: Record<string, string>) => Promise<ActionResult<Value>>;
  onDone: (value: Value, form: HTMLFormElement) => void;
  submit: string;
  /** Asked before anything is sent. */
  confirmation?: Confirmation;
  /** Errors known before sending, such as a preview's. */
  knownErrors?: FieldError[];
  disabled?: boolean;
  /** For a form that Enter in a field must not send half written. */
  needsButton?: boolean;
  wide?: boolean;
  children: ReactNode;
}

/** Opens another tab, so that what was typed in this one stays. */
function SignInLink() {
  if (usePathname() === "/sign-in") return null;
  return (
    <a href="/sign-in" target="_blank" rel="noopener" className="underline">
      Sign in
    </a>
  );
}

function ignoreEnter(event: KeyboardEvent): void {
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
}

/**
 * Sends its fields to a server action, and keeps what was typed when that is refused. Name each
 * field by its path in the action's input, and its errors stand beside it.
 */
export function Form<Value>({
  action,
  onDone,
  submit,
  confirmation,
  knownErrors = [],
  disabled,
  needsButton,
  wide,
  children,
}: FormProps<Value>) {
  const [failure, setFailure] = useState<ActionFailure & { unplaced?: FieldError[] }>();
  const [unconfirmed, setUnconfirmed] = useState<HTMLFormElement>();
  const [pending, startTransition] = useTransition();
  const hydrated = useHydrated();
  const router = useRouter();

  function showFailure(refusal: ActionFailure, form: HTMLFormElement): void {
    const notes = [...form.querySelectorAll<HTMLElement>("[data-note-for]")];
    const unplaced = refusal.errors?.filter(
      (error) => !notes.some(({ dataset }) => isErrorOf(dataset.noteFor ?? "", error)),
    );
    setFailure({ ...refusal, unplaced });
    if (refusal.code === "stale") router.refresh();
  }

  function send(form: HTMLFormElement): void {
    const values = Object.fromEntries(new FormData(form)) as Record<string, string>;
    setUnconfirmed(undefined);
    startTransition(async () => {
      const outcome = await callAction(() => action(values));
      if (!outcome.ok) return showFailure(outcome, form);
      setFailure(undefined);
      onDone(outcome.value, form);
    });
  }

  function onSubmit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = event.currentTarget;
    const errors = findInvalidInputs(form);
    if (errors.length > 0) {
      showFailure({ ok: false, code: "invalid_input", message: "", errors }, form);
      form.querySelector<HTMLElement>(":not(fieldset):invalid")?.focus();
    } else if (confirmation) setUnconfirmed(form);
    else send(form);
  }

  return (
    <>
      <form
        method="post"
        noValidate
        onSubmit={onSubmit}
        onKeyDown={needsButton ? ignoreEnter : undefined}
        className="space-y-4"
      >
        <FieldErrors value={[...knownErrors, ...(failure?.errors ?? [])]}>{children}</FieldErrors>
        {failure && failure.unplaced?.length !== 0 && (
          <Notice tone="danger" role="alert">
            {explainFailure({ ...failure, errors: failure.unplaced })}{" "}
            {failure.code === "unauthenticated" && <SignInLink />}
          </Notice>
        )}
        <Button
          type="submit"
          variant="primary"
          disabled={disabled || pending || !hydrated}
          className={clsx(wide && "w-full")}
        >
          {submit}
        </Button>
      </form>
      {unconfirmed && confirmation && (
        <Dialog
          title={confirmation.question}
          description={confirmation.consequence}
          onClose={() => setUnconfirmed(undefined)}
        >
          <div className="flex gap-2">
            <Button onClick={() => setUnconfirmed(undefined)}>Cancel</Button>
            <Button variant="primary" onClick={() => send(unconfirmed)}>
              {submit}
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}

interface NoteProps {
  name: string;
  hint?: string;
  /** How many of the server's units make one of this field's. */
  unitSize?: number;
}

function useFieldError(name: string): FieldError | undefined {
  return use(FieldErrors).find((error) => isErrorOf(name, error));
}

/** The line under a control: its error, or else its hint. */
export function FieldNote({ id, name, hint, unitSize }: NoteProps & { id?: string }) {
  const error = useFieldError(name);
  return (
    <p
      id={id}
      data-note-for={name}
      aria-live="polite"
      className={clsx("mt-1 text-xs empty:mt-0", error ? "text-danger" : "text-soft")}
    >
      {error ? explainError(error, unitSize) : hint}
    </p>
  );
}

export interface FieldProps extends Omit<ComponentProps<"input">, "children" | "name">, NoteProps {
  label: string;
  /** Draws another control in place of the input. */
  children?: (props: { id: string; name: string; className: string }) => ReactNode;
}

export function Field({ label, name, hint, unitSize, children, ...input }: FieldProps) {
  const id = useId();
  const control = {
    id,
    name,
    className: "control",
    "aria-invalid": !!useFieldError(name),
    "aria-describedby": `${id}-note`,
  };
  return (
    <div>
      <label htmlFor={id} className="mb-1 block font-medium">
        {label}
      </label>
      {children ? children(control) : <input required {...control} {...input} />}
      <FieldNote id={`${id}-note`} name={name} hint={hint} unitSize={unitSize} />
    </div>
  );
}

export function Checkbox({
  label,
  hint,
  ...input
}: ComponentProps<"input"> & { label: string; hint?: string }) {
  return (
    <label className="flex gap-2.5">
      <input type="checkbox" className="mt-0.5" {...input} />
      <span>
        <span className="font-medium">{label}</span>
        {hint && <span className="block text-soft text-xs">{hint}</span>}
      </span>
    </label>
  );
}
