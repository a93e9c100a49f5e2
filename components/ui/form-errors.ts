import type { ActionFailure } from "@/lib/platform/action-result";
import type { FieldError } from "@/lib/platform/errors";
import { formatNumber } from "@/lib/platform/text";

/** `unitSize` is how many of the server's units make one of the field's: 60 for seconds shown as minutes. */
export function explainError({ message, expected }: FieldError, unitSize = 1): string {
  if (!expected) return message;
  const { words, limit } = expected;
  return `This must be ${words}${limit === undefined ? "" : ` ${formatNumber(limit / unitSize)}`}.`;
}

/** Without the paths that a program needs, which mean nothing to a person. */
export function explainFailure({ errors, message }: ActionFailure): string {
  return errors?.map((error) => explainError(error)).join(" ") ?? message;
}

/** A field also owns the errors of its parts: `tools` owns `tools[2]`. */
export function isErrorOf(name: string, { path }: FieldError): boolean {
  return path === name || path.startsWith(`${name}[`) || path.startsWith(`${name}.`);
}

function explainInvalid({ validity, type, validationMessage }: HTMLInputElement): string {
  if (validity.badInput) {
    return type === "date"
      ? "This date is incomplete. Finish it, or clear it."
      : "This must be a number.";
  }
  return validity.valueMissing ? "Fill in this field." : validationMessage;
}

/** What only the browser knows: a half-typed date or number has the same value as a blank one. */
export function findInvalidInputs(form: HTMLFormElement): FieldError[] {
  return [...form.querySelectorAll<HTMLInputElement>(":is(input, select, textarea):invalid")].map(
    (input) => ({ path: input.name, message: explainInvalid(input) }),
  );
}
