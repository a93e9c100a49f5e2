import type { Action, Escalation, Question, RaiseRequest, ResultRequest } from "../api-types.js";
import { ask, wordsOf } from "../ask.js";
import { remarksOn, resultOf } from "../call.js";
import { hasCode, messageOf } from "../errors.js";
import { listAll, pathOf, type WaitOptions } from "../escalations.js";
import { type ClearOptions, conclude } from "../gate.js";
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

export interface ToolUse {
  tool: string;
  input: Input;
  /** Claude's id, which lasts from the permission to the result. The input may change on the way. */
  id: string;
  cwd: string;
}

interface EndedCall {
  tool_name?: string;
  tool_use_id?: string;
  tool_response?: unknown;
}

/** What Claude Code sends to a hook, as far as it is read here. */
export interface HookInput extends EndedCall {
  hook_event_name: string;
  session_id: string;
  cwd: string;
  agent_id?: string;
  tool_input?: unknown;
  error?: unknown;
  tool_calls?: EndedCall[];
}

export const REPORTING_EVENTS = ["PostToolUse", "PostToolUseFailure", "PostToolBatch"] as const;

/** Their `description` only labels the command, and a model rewords it on each try. */
const SHELL_TOOLS = ["Bash", "PowerShell", "Monitor"];

/** How Claude Code says that it stopped a call. Nothing but PostToolBatch tells of such a call. */
const STOPPED =
  /^(Claude requested permissions |Permission (to use|for this) |The user doesn't want to |PreToolUse:|<tool_use_error>)/;

function withoutLabel(action: Action): Action {
  if (!SHELL_TOOLS.includes(action.tool)) return action;
  return { ...action, arguments: { ...(action.arguments as Input), description: undefined } };
}

const isRetry = (first: Action, next: Action) =>
  isSameCall(withoutLabel(first), withoutLabel(next));

function readResults(event: HookInput): [EndedCall, ResultRequest][] {
  if (event.hook_event_name === "PostToolUse")
    return [[event, resultOf("succeeded", event.tool_response)]];
  if (event.hook_event_name === "PostToolUseFailure")
    return [[event, resultOf("failed", event.error)]];
  return (event.tool_calls ?? [])
    .filter(({ tool_response }) => typeof tool_response === "string" && STOPPED.test(tool_response))
    .map((call) => [call, resultOf("failed", `Claude Code stopped it. ${call.tool_response}`)]);
}

/** One session's calls. Claude gives a retried call a new id, so they go by tool, arguments and folder. */
export class ClaudeCalls {
  readonly #open: OpenCalls;
  readonly #questions: KeySeries;
  readonly #evidence: RaiseRequest;

  constructor(
    private readonly holdpoint: Holdpoint,
    private readonly options: AdapterOptions,
  ) {
    this.#open = new OpenCalls(holdpoint.connection, options.run, isRetry);
    this.#questions = new KeySeries(options.run);
    this.#evidence = { ...options.details, run: { id: options.run } };
  }

  /** Never throws: whatever goes wrong denies the call. */
  async permit({ tool, input, id, cwd }: ToolUse, waiting: ClearOptions): Promise<Permission> {
    try {
      if (tool === "AskUserQuestion") return await this.#answer(input, waiting);
      const request = { ...this.#evidence, action: { tool, arguments: input, context: { cwd } } };
      const clearance = await this.#open.clear(request, { ...waiting, holder: id });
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
    const { answers, message, escalation } = await ask(this.holdpoint.connection, request, options);
    if (answers.length === 0 || !answers.every(wordsOf)) return { behavior: "deny", message };
    // Keyed by Claude's own wording, which the console may have tidied.
    const byQuestion = answers.map((answer, index) => [asked[index]?.question, wordsOf(answer)]);
    const { note, assumptionWrong } = escalation?.decision ?? {};
    const notes = [assumptionWrong && "Your assumption is wrong.", note].filter(Boolean).join(" ");
    // Claude takes a note for each question, and the console one for them all.
    const annotations = notes ? { [asked.at(-1)?.question ?? ""]: { notes } } : {};
    const updatedInput = { ...input, answers: Object.fromEntries(byQuestion), annotations };
    return { behavior: "allow", updatedInput, decided: true };
  }

  /** The approval that this call took, perhaps in another process. */
  async #findRedeemed({
    tool_name,
    tool_use_id: holder,
  }: EndedCall): Promise<Escalation | undefined> {
    const { connection } = this.holdpoint;
    // Not from the outcomes: a retry that is told the call may have run acknowledges it.
    const query = { run: this.options.run, view: "outcome_unknown" };
    for await (const escalation of listAll(connection, "/escalations", { query })) {
      if (escalation.action?.tool !== tool_name) continue;
      try {
        // Redeeming again changes nothing, and succeeds only for the same holder.
        await connection.send(pathOf(escalation.id, "redeem"), { body: { holder } });
        return escalation;
      } catch (error) {
        if (!hasCode(error, "already_redeemed", "approval_void")) throw error;
      }
    }
    return undefined;
  }

  /** For the reporting events. Returns what the model must hear beside the result. */
  async report(event: HookInput): Promise<string> {
    let remarks = "";
    for (const [call, result] of readResults(event)) {
      const escalation = await this.#findRedeemed(call);
      if (!escalation) continue;
      this.#open.finish(escalation);
      await conclude(this.holdpoint.connection, { status: "go", escalation }, result);
      if (event.hook_event_name !== "PostToolBatch") remarks = remarksOn(escalation);
    }
    return remarks;
  }
}
