import { randomUUID } from "node:crypto";
import type { Action } from "../../sdk/typescript/src/api-types";
import { remarksOn, resultOf } from "../../sdk/typescript/src/call";
import type { Connection } from "../../sdk/typescript/src/connection";
import { messageOf } from "../../sdk/typescript/src/errors";
import { type ClearOptions, conclude } from "../../sdk/typescript/src/gate";
import { isSameCall, type KeyedClearance, OpenCalls } from "../../sdk/typescript/src/open-calls";
import {
  errorReply,
  INVALID_REQUEST,
  type ListedTool,
  NO_REPLY,
  notRunReply,
  type RpcId,
  type RpcMessage,
} from "./messages";
import { addRemarks, canCarryRemarks, type Remarks, withRoomForRemarks } from "./remarks";

const RETRY = "Once it is decided, make exactly the same call again. It will not run until you do.";

export interface RelayOptions {
  connection: Connection;
  /** The same for every gate in front of this server, and for no other. */
  identity: string;
  /** Put before each tool's name in the console. */
  prefix: string;
  wait: number;
  toClient(message: RpcMessage): void;
  toServer(message: RpcMessage): void;
}

interface Running {
  action: Action;
  tool: ListedTool | undefined;
  clearance: KeyedClearance;
}

/** Passes messages both ways, holding each `tools/call` until the console has cleared it. */
export class Relay {
  readonly tools = new Map<unknown, ListedTool>();
  readonly #run = { id: `mcp-gate/${randomUUID()}` };
  readonly #open: OpenCalls;
  readonly #held = new Map<RpcId, AbortController>();
  readonly #running = new Map<RpcId, Running>();
  /** Calls for which the server wants more input, which the client brings in another request. */
  readonly #unfinished = new Map<Running, unknown>();
  /** For calls that became tasks: by the task, and then by each request for its result. */
  readonly #taskRemarks = new Map<unknown, Remarks>();
  readonly #awaitedRemarks = new Map<unknown, Remarks>();
  readonly #work = new Set<Promise<unknown>>();

  constructor(private readonly options: RelayOptions) {
    this.#open = new OpenCalls(options.connection, `mcp-gate/${options.identity}`);
  }

  fromClient(message: RpcMessage): void {
    const { id, method, params } = message;
    if (method === "tools/call") {
      if (id != null && typeof params?.name === "string")
        this.#track(this.#gate(id, params.name, message));
      else
        this.options.toClient(
          errorReply(id ?? null, INVALID_REQUEST, "A call needs an id and a name."),
        );
      return;
    }
    const remarks = method?.startsWith("tasks/") && this.#taskRemarks.get(params?.taskId);
    if (remarks) this.#awaitedRemarks.set(id, remarks);
    const held = method === "notifications/cancelled" && this.#held.get(params?.requestId ?? "");
    if (held) held.abort();
    else this.options.toServer(message);
  }

  fromServer(message: RpcMessage): void {
    const running = message.method ? undefined : this.#running.get(message.id ?? "");
    if (running) this.#track(this.#finish(running, message));
    else if (Array.isArray(message.result?.tools)) this.#noteTools(message);
    else this.options.toClient(this.#withTaskRemarks(message));
  }

  #withTaskRemarks(message: RpcMessage): RpcMessage {
    const remarks = message.method ? undefined : this.#awaitedRemarks.get(message.id);
    if (!remarks) return message;
    this.#awaitedRemarks.delete(message.id);
    const result = message.result?.result ?? message.result;
    if (result?.content || result?.structuredContent) addRemarks(result, remarks);
    return message;
  }

  /** The client has gone, so nothing that is held may run. */
  abandon(): void {
    for (const controller of this.#held.values()) controller.abort();
  }

  /** Resolves once every result has been reported. */
  async idle(): Promise<void> {
    await Promise.all(this.#work);
  }

  #track(work: Promise<unknown>): void {
    const tracked = work
      .catch(this.options.connection.warn)
      .finally(() => this.#work.delete(tracked));
    this.#work.add(tracked);
  }

  #noteTools(message: RpcMessage): void {
    const { connection, prefix, toClient } = this.options;
    const listed = message.result?.tools ?? [];
    toClient({ ...message, result: { ...message.result, tools: listed.map(withRoomForRemarks) } });
    for (const tool of listed) this.tools.set(tool.name, tool);
    const tools = listed.map(({ name, description }) => ({ name: prefix + name, description }));
    this.#track(connection.send("/tools", { body: { tools }, patience: 0 }));
  }

  #continued(action: Action, { params }: RpcMessage): Running | undefined {
    if (params?.requestState === undefined && params?.inputResponses === undefined)
      return undefined;
    for (const [running, state] of this.#unfinished) {
      if (state === params.requestState && isSameCall(running.action, action)) return running;
    }
    return undefined;
  }

  async #clear(
    action: Action,
    message: RpcMessage,
    options: ClearOptions,
  ): Promise<KeyedClearance> {
    const request = { action, run: this.#run };
    const running = this.#continued(action, message);
    if (!running) return this.#open.clear(request, options);
    // Taken out meanwhile, so that two requests cannot both continue it.
    this.#unfinished.delete(running);
    let clearance: KeyedClearance | undefined;
    try {
      clearance = await this.#open.carryOn(request, running.clearance, options);
      return clearance;
    } finally {
      if (clearance?.status !== "go") this.#unfinished.set(running, message.params?.requestState);
    }
  }

  async #gate(id: RpcId, name: string, request: RpcMessage): Promise<void> {
    const { connection, prefix, wait, toClient, toServer } = this.options;
    const values = request.params?.arguments ?? {};
    const tool = this.tools.get(name);
    // An edit is offered only where the model can be told of it.
    const editable = canCarryRemarks(tool) ? undefined : false;
    const action = { tool: prefix + name, arguments: values, schema: tool?.inputSchema, editable };
    const controller = new AbortController();
    const { signal } = controller;
    this.#held.set(id, controller);
    try {
      const clearance = await this.#clear(action, request, { wait, signal });
      const { status, message, escalation } = clearance;
      if (signal.aborted) {
        // It left in the instant of redeeming. A refusal is kept for its retry.
        const result = resultOf("failed", "Its client had gone, so it was not run.");
        if (status === "go") await conclude(connection, clearance, result);
      } else if (status === "go") {
        this.#held.delete(id);
        this.#running.set(id, { action, tool, clearance });
        const params = { ...request.params, arguments: clearance.arguments };
        toServer(escalation ? { ...request, params } : request);
      } else {
        await conclude(connection, clearance);
        toClient(notRunReply(request, status === "pending" ? `${message}\n${RETRY}` : message));
      }
    } catch (error) {
      if (!signal.aborted)
        toClient(notRunReply(request, `The call did not run. ${messageOf(error)}`));
    } finally {
      this.#held.delete(id);
    }
  }

  async #finish(running: Running, reply: RpcMessage): Promise<void> {
    const { connection, toClient } = this.options;
    const { result, error } = reply;
    this.#running.delete(reply.id ?? "");
    if (result?.resultType === "input_required") {
      this.#unfinished.set(running, result.requestState);
      return toClient(reply);
    }
    const status = error || result?.isError ? "failed" : "succeeded";
    const report =
      error?.code === NO_REPLY ? undefined : resultOf(status, error ?? result?.content);
    if (report) this.#open.finish(running.clearance.escalation);
    const reported = report && conclude(connection, running.clearance, report);
    const text = remarksOn(running.clearance.escalation);
    const remarks = { text, tool: running.tool };
    const taskId = result?.resultType === "task" ? result.taskId : result?.task?.taskId;
    if (text && taskId !== undefined) this.#taskRemarks.set(taskId, remarks);
    else if (text && result) addRemarks(result, remarks);
    else if (text && error) error.message += `\n${text}`;
    toClient(reply);
    await reported;
  }
}
