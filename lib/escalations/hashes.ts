import type { AgentActor } from "../access/actor";
import { canonicalJson } from "../platform/json/stringify";
import { keyedHash } from "../platform/keyring";
import { collapseWhitespace } from "../platform/text";
import { type AskedCall, askOf, callOf } from "./ask";
import type { Question } from "./schema/questions";
import type { RaiseRequest } from "./schema/request";

// Stored escalations are found by these. Changing what goes into one orphans their keys.

function hashOf(...parts: unknown[]): string {
  return keyedHash(canonicalJson(parts));
}

export function keyHash(agent: AgentActor, key: string): string {
  return hashOf("key", agent.test, key);
}

export function runHash(runId: string): string {
  return hashOf("run", runId);
}

/** For what the server raises, so that no request of an agent's can match it. */
export function checkHash(...parts: unknown[]): string {
  return hashOf("check", ...parts);
}

/** Short enough for a key that people read. It is keyed, so it gives no hidden value away. */
export function shortHash(...parts: unknown[]): string {
  return Buffer.from(hashOf("short", ...parts), "base64url").toString("hex", 0, 6);
}

export function holderHash(holder: string): string {
  return hashOf("holder", holder);
}

export function callHash(call: AskedCall): string {
  const { tool, arguments: values, context } = callOf(call);
  return context ? hashOf("call", tool, values, context) : hashOf("call", tool, values);
}

function canonicalQuestion({ question, header, multiSelect, options = [] }: Question): unknown {
  const choices = options.map(({ label, description }) =>
    [label, description ?? ""].map(collapseWhitespace),
  );
  return [
    collapseWhitespace(question),
    collapseWhitespace(header ?? ""),
    multiSelect ?? false,
    choices,
  ];
}

export function askHash(request: RaiseRequest): string {
  return hashOf("ask", askOf(request));
}

/** What the ask is about, which finds the same call or alert under another title. */
export function subjectHash(request: RaiseRequest): string {
  const { kind, questions, action, alert, title, summary } = request;
  if (kind === "alert" && alert) return hashOf("alert", alert.type, alert.subject);
  if (action && (kind === "approval" || !questions)) return callHash(action);
  if (questions) {
    return hashOf("questions", questions.map(canonicalQuestion), action && callHash(action));
  }
  return hashOf("title", collapseWhitespace(title ?? summary ?? ""), alert?.type, alert?.subject);
}
