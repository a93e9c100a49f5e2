import type { AgentActor } from "../access/actor";
import { canonicalJson } from "../json/stringify";
import { keyedHash } from "../keyring";
import { squeeze } from "../text";
import type { RaiseRequest } from "./read-request";
import type { Question } from "./schema/questions";
import type { Call } from "./schema/resume";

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

export function holderHash(holder: string): string {
  return hashOf("holder", holder);
}

export function callHash(call: Call): string {
  return hashOf("call", call.tool, call.arguments);
}

function canonicalQuestion({ question, header, multiSelect, options = [] }: Question): unknown {
  const choices = options.map(({ label, description }) => [label, description ?? ""].map(squeeze));
  return [squeeze(question), squeeze(header ?? ""), multiSelect ?? false, choices];
}

/** What is asked, unmasked, apart from all evidence. Wording is compared without its spacing. */
export function askHash({ kind, questions, action, alert, title, summary }: RaiseRequest): string {
  if (kind === "alert" && alert) return hashOf("alert", alert.type, alert.subject);
  if (action && (kind === "approval" || !questions)) return callHash(action);
  if (questions) {
    return hashOf("questions", questions.map(canonicalQuestion), action && callHash(action));
  }
  return hashOf("title", squeeze(title ?? summary ?? ""), alert?.type, alert?.subject);
}
