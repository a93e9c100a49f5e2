import type { Escalation, Question, RaiseRequest } from "../api-types.js";
import { ask, wordsOf } from "../ask.js";
import { remarksOn, resultOf } from "../call.js";
import { messageOf } from "../errors.js";
import { listAll, type WaitOptions } from "../escalations.js";
import { type ClearOptions, conclude, finalArguments } from "../gate.js";
import type { Holdpoint } from "../holdpoint.js";
import { KeySeries } from "../keys.js";
import { isSameCall, OpenCalls } from "../open-calls.js";
import type { AdapterOptions } from "./parked.js";

export type Input = Record<string, unknown>;

export type Permission =
  | {
      behavior: "allow";
      updatedInput: Input /** False if the tool needed no approval. */;
      decided: boolean;
    }
  | { behavior: "deny"; message: string };

/** What Claude Code sends to a hook, as far as it is read here. */
export interface HookInput {
  hook_event_name: string;
  session_id: string;
  tool_name?: string;
  tool_input?: unknown;
  tool_response?: unknown;
  error?: unknown;
}

/** One session's calls. Claude gives a retried call a new id, so they go by tool and arguments. */
export class ClaudeCalls {
  readonly #open: OpenCalls;
  readonly #questions: KeySeries;
  readonly #evidence: RaiseRequest;

  constructor(
    private readonly holdpoint: Holdpoint,
    private readonly options: AdapterOptions,
  ) {
    this.#open = new OpenCalls(holdpoint.connection, options.run);
    this.#questions = new KeySeries(options.run);
    this.#evidence = { ...options.details, run: { id: options.run } };
  }

  /** Never throws: whatever goes wrong denies the call. */
  async permit(tool: string, input: Input, waiting: ClearOptions): Promise<Permission> {
    try {
      if (tool === "AskUserQuestion") return await this.#answer(input, waiting);
      const request = { ...this.#evidence, action: { tool, arguments: input } };
      const clearance = await this.#open.clear(request, waiting);
      const { status, message, escalation } = clearance;
      if (status === "go") {
        const updatedInput = clearance.arguments as Input;
        return { behavior: "allow", updatedInput, decided: escalation !== null };
      }
      await conclude(this.holdpoint.connection, clearance);
      const retry = status === "pending" ? "\nOnce it is decided, make the same call again." : "";
      return { behavior: "deny", message: message + retry };
    } catch (error) {
      return { behavior: "deny", message: `The call was not cleared. ${messageOf(error)}` };
    }
  }

  async #answer(input: Input, waiting: WaitOptions): Promise<Permission> {
    const asked = input.questions as Question[];
    const request = { ...this.#evidence, questions: asked };
    const options = { ...waiting, series: this.#questions };
    const { answers, message } = await ask(this.holdpoint.connection, request, options);
    if (answers.length === 0 || !answers.every(wordsOf)) return { behavior: "deny", message };
    // Keyed by Claude's own wording, which the console may have tidied.
    const byQuestion = answers.map((answer, index) => [asked[index]?.question, wordsOf(answer)]);
    const updatedInput = { ...input, answers: Object.fromEntries(byQuestion) };
    return { behavior: "allow", updatedInput, decided: true };
  }

  /** For PostToolUse and PostToolUseFailure. Returns what the model must hear beside the result. */
  async report(event: HookInput): Promise<string> {
    const { connection } = this.holdpoint;
    const ran = { tool: event.tool_name ?? "", arguments: event.tool_input };
    // Not from the outcomes: a retry that is told the call may have run acknowledges it.
    const query = { run: this.options.run, view: "outcome_unknown" };
    let escalation: Escalation | undefined;
    // The latest, since an earlier one may never report.
    for await (const one of listAll(connection, "/escalations", { query })) {
      const approved = one.action && { ...one.action, arguments: finalArguments(one) };
      if (approved && isSameCall(ran, approved)) escalation = one;
    }
    if (!escalation) return "";
    const status = event.hook_event_name === "PostToolUse" ? "succeeded" : "failed";
    const report = resultOf(status, event.tool_response ?? event.error);
    this.#open.finish(escalation);
    await conclude(connection, { status: "go", escalation }, report);
    return remarksOn(escalation);
  }
}
