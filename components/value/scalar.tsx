import { stringifyJson } from "@/lib/platform/json/stringify";
import type { Json } from "@/lib/platform/json/value";
import { codeStyleOf } from "./code";
import { LongText } from "./long-text";

// Without quotes, these would pass for another type, or their edges could not be seen.
const NEEDS_QUOTES = /^(-?\d[\d.]*(e[+-]?\d+)?|true|false|null|\[\]|\{\}|)$|^\s|\s$/i;

/** A value with nothing inside it. `name` is the key it is stored under. */
export function Scalar({ value, name = "" }: { value: Json; name?: string }) {
  if (typeof value !== "string") {
    return (
      <span className="verbatim font-mono text-accent text-xs">
        <LongText text={stringifyJson(value)} />
      </span>
    );
  }
  const code = codeStyleOf(value, name);
  if (code) {
    return (
      <pre dir="ltr" className="verbatim py-px font-mono text-xs">
        <LongText text={value} draw={code} />
      </pre>
    );
  }
  const quote = NEEDS_QUOTES.test(value) && <span className="select-none text-soft">"</span>;
  return (
    <span dir="auto" className="verbatim">
      {quote}
      <LongText text={value} />
      {quote}
    </span>
  );
}
