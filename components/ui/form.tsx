"use client";

import clsx from "clsx";
import {
  type ComponentProps,
  createContext,
  type ReactNode,
  type SubmitEvent,
  use,
  useId,
  useState,
  useTransition,
} from "react";
import type { FieldError } from "@/lib/errors";
import type { Failure, Outcome } from "@/lib/outcome";
import { callAction } from "../live/call-action";
import { Button } from "./button";
import { Notice } from "./notice";
import { useHydrated } from "./use-hydrated";

const FieldErrors = createContext<FieldError[]>([]);

interface FormProps<Value> {
  action: (values: Record<string, string>) => Promise<Outcome<Value>>;
  onDone: (value: Value, form: HTMLFormElement) => void;
  submit: string;
  wide?: boolean;
  children: ReactNode;
}

/** Sends its fields to a server action, and keeps what was typed when that is refused. */
export function Form<Value>({ action, onDone, submit, wide, children }: FormProps<Value>) {
  const [failure, setFailure] = useState<Failure & { besideFields: boolean }>();
  const [pending, startTransition] = useTransition();
  const hydrated = useHydrated();

  function onSubmit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = event.currentTarget;
    const values = Object.fromEntries(new FormData(form)) as Record<string, string>;
    startTransition(async () => {
      const outcome = await callAction(() => action(values));
      if (outcome.ok) {
        setFailure(undefined);
        onDone(outcome.value, form);
      } else {
        const besideFields = outcome.errors?.every(({ path }) => path in values) ?? false;
        setFailure({ ...outcome, besideFields });
      }
    });
  }

  return (
    <form method="post" onSubmit={onSubmit} className="space-y-4">
      <FieldErrors value={failure?.errors ?? []}>{children}</FieldErrors>
      {failure && !failure.besideFields && (
        <Notice tone="danger" role="alert">
          {failure.errors?.map(({ message }) => message).join(" ") ?? failure.message}
        </Notice>
      )}
      <Button
        type="submit"
        variant="primary"
        disabled={pending || !hydrated}
        className={clsx(wide && "w-full")}
      >
        {submit}
      </Button>
    </form>
  );
}

interface FieldProps extends Omit<ComponentProps<"input">, "children"> {
  label: string;
  name: string;
  hint?: string;
  /** Draws another control in place of the input. */
  children?: (props: { id: string; name: string; className: string }) => ReactNode;
}

export function Field({ label, name, hint, children, ...input }: FieldProps) {
  const id = useId();
  const error = use(FieldErrors).find(({ path }) => path === name)?.message;
  const control = {
    id,
    name,
    className: "control",
    "aria-invalid": !!error,
    "aria-describedby": `${id}-note`,
  };
  return (
    <div>
      <label htmlFor={id} className="mb-1 block font-medium">
        {label}
      </label>
      {children ? children(control) : <input required {...control} {...input} />}
      <p
        id={`${id}-note`}
        aria-live="polite"
        className={clsx("mt-1 text-xs empty:mt-0", error ? "text-danger" : "text-soft")}
      >
        {error ?? hint}
      </p>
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
