"use client";

import { useState } from "react";
import type { Attempt } from "@/lib/escalations/schema/request";
import { stringifyJson } from "@/lib/platform/json/stringify";
import { isJsonObject, type Json } from "@/lib/platform/json/value";
import { plural, shorten } from "@/lib/platform/text";
import { Badge } from "../ui/badge";
import { Button } from "../ui/button";
import { Disclosure } from "../ui/disclosure";
import { ExactText } from "../value/text";
import { ValuePanel } from "../value/value-panel";
import { Section } from "./section";

// The latest attempts are the ones that led to the escalation.
const FIRST_SHOWN = 20;
const PREVIEW_LENGTH = 160;

function textOf(value: Json): string {
  const text = (typeof value === "string" ? value : stringifyJson(value)).slice(
    0,
    2 * PREVIEW_LENGTH,
  );
  // On one line, JSON is easier to scan without its quotes.
  return /^\s*[[{]/.test(text) ? text.replace(/":|,"/g, "$& ").replaceAll('"', "") : text;
}

function preview(value: Json): string {
  const fields = isJsonObject(value) && Object.entries(value).slice(0, 10);
  const text = fields
    ? fields.map(([name, item]) => `${name}: ${textOf(item)}`).join(", ")
    : textOf(value);
  return shorten(text.replace(/\s+/g, " "), PREVIEW_LENGTH);
}

function AttemptRow({ attempt, number }: { attempt: Attempt; number: number }) {
  const { tool, result, error, count = 1 } = attempt;
  const failed = error !== undefined && error !== null;
  const ending = failed ? error : result;
  const summary = (
    <span className="min-w-0 flex-1">
      <span className="flex items-baseline gap-2">
        <span className="text-soft text-xs tabular-nums">{number}</span>
        <code className="max-w-[60%] shrink-0 truncate font-medium font-mono text-xs">
          <ExactText text={tool} />
        </code>
        <span className="flex-1 truncate text-soft text-xs">
          {attempt.arguments !== undefined && <ExactText text={preview(attempt.arguments)} />}
        </span>
        {count > 1 && <Badge tone="caution">{count} times</Badge>}
        {failed && <Badge tone="danger">Failed</Badge>}
      </span>
      {ending !== undefined && (
        <span className={`block truncate text-xs ${failed ? "text-danger" : "text-soft"}`}>
          → <ExactText text={preview(ending) || "(empty)"} />
        </span>
      )}
    </span>
  );
  return (
    <li>
      <Disclosure summary={summary} className="px-2.5 py-1.5 hover:bg-inset">
        {() => (
          <div className="space-y-2 px-2.5 pt-1 pb-2.5">
            {tool.length > 30 && (
              <p className="verbatim font-mono text-xs">
                <ExactText text={tool} />
              </p>
            )}
            {attempt.arguments !== undefined && (
              <ValuePanel label="Arguments" value={attempt.arguments} />
            )}
            {result !== undefined && <ValuePanel label="Result" value={result} />}
            {failed && <ValuePanel label="Error" value={error} />}
          </div>
        )}
      </Disclosure>
    </li>
  );
}

export function Attempts({ attempts }: { attempts: Attempt[] }) {
  const [skipped, setSkipped] = useState(Math.max(0, attempts.length - FIRST_SHOWN));
  const failures = attempts.filter(({ error }) => error !== undefined && error !== null).length;
  return (
    <Section
      title="What it tried"
      aside={`${plural(attempts.length, "attempt")}${failures > 0 ? `, ${failures} failed` : ""}`}
    >
      {skipped > 0 && (
        <Button small onClick={() => setSkipped(0)}>
          Show {plural(skipped, "earlier attempt")}
        </Button>
      )}
      <ol className="divide-y overflow-hidden rounded-lg border">
        {[...attempts.entries()].slice(skipped).map(([index, attempt]) => (
          <AttemptRow key={index} attempt={attempt} number={index + 1} />
        ))}
      </ol>
    </Section>
  );
}
