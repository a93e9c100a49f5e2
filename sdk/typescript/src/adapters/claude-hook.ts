#!/usr/bin/env node
// A command hook for Claude Code: PreToolUse, and the events that tell how a call ended.
import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { messageOf } from "../errors.js";
import type { ClearOptions } from "../gate.js";
import { Holdpoint } from "../holdpoint.js";
import { parseJson, stringifyJson } from "../json.js";
import { ClaudeCalls, type HookInput, type Input, REPORTING_EVENTS } from "./claude-calls.js";

/** The one exit status that stops a call. After any other failure, Claude Code carries on. */
const BLOCK = 2;
/** It carries on after a timeout too, so these end well inside its default of 600 seconds. */
const USUAL_WAIT_SECONDS = "480";
const PATIENCE_SECONDS = 5;

const PROBE_MS = 500;

/**
 * A hook outlives a Claude Code that is killed, and must not use up the approval then. Only a write
 * shows that no one reads any more, and spaces before the reply do no harm.
 */
function whileHeard(): ClearOptions {
  process.stdout.on("error", () => process.exit(BLOCK));
  const probe = () =>
    new Promise<true>((resolve) => process.stdout.write(" ", (error) => error || resolve(true)));
  setInterval(probe, PROBE_MS).unref();
  return { recheck: probe };
}

function readField(
  event: HookInput,
  name: "session_id" | "cwd" | "tool_name" | "tool_use_id",
): string {
  const value = event[name];
  if (typeof value !== "string" || !value) throw new Error(`The event has no ${name}.`);
  return value;
}

/** To say nothing would let the call run, under a hook that looks as if it guards it. */
function refuseEvent(name: unknown): object {
  const known = ["PreToolUse", ...REPORTING_EVENTS].join(", ");
  const message = `This hook cannot answer the event ${stringifyJson(name)}. Set it for ${known}.`;
  // This event has its own way to refuse.
  if (name === "PermissionRequest") return { decision: { behavior: "deny", message } };
  throw new Error(message);
}

async function respond(event: HookInput, wait: number): Promise<object | undefined> {
  const isReport = REPORTING_EVENTS.some((name) => name === event.hook_event_name);
  if (!isReport && event.hook_event_name !== "PreToolUse")
    return refuseEvent(event.hook_event_name);
  const holdpoint = new Holdpoint({ patience: PATIENCE_SECONDS });
  const calls = new ClaudeCalls(holdpoint, { run: readField(event, "session_id") });
  if (isReport) {
    // The call is over, and to block after a batch would end Claude's turn.
    const additionalContext = await calls.report(event).catch(holdpoint.connection.warn);
    return additionalContext ? { additionalContext } : undefined;
  }
  const use = {
    tool: readField(event, "tool_name"),
    input: event.tool_input as Input,
    id: readField(event, "tool_use_id"),
    cwd: readField(event, "cwd"),
  };
  const permission = await calls.permit(use, { wait, ...whileHeard() });
  if (permission.behavior === "deny") {
    return { permissionDecision: "deny", permissionDecisionReason: permission.message };
  }
  // Where no one was asked, the user's own permission rules still apply.
  if (!permission.decided) return undefined;
  return { permissionDecision: "allow", updatedInput: permission.updatedInput };
}

try {
  const { values } = parseArgs({
    options: { wait: { type: "string", default: USUAL_WAIT_SECONDS } },
  });
  if (!/^\d+$/.test(values.wait)) throw new Error("--wait takes a whole number of seconds.");
  const event = parseJson(await text(process.stdin)) as HookInput;
  const output = await respond(event, Number(values.wait));
  const hookSpecificOutput = output && { hookEventName: event.hook_event_name, ...output };
  console.log(stringifyJson({ hookSpecificOutput }));
} catch (error) {
  console.error(`Holdpoint: ${messageOf(error)}`);
  process.exitCode = BLOCK;
}
