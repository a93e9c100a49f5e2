import { z } from "zod";
import { now } from "../../platform/clock";
import type { ChannelMessage, MachineMessage } from "../notice";
import { type ReceiverResponse, sendRequest } from "../outbound/post";
import {
  type ChannelKind,
  failureOf,
  hostOf,
  isSuccess,
  isWorthRetrying,
  type SendResult,
  secretField,
  settingsSchema,
  urlField,
} from "./channel";

export interface RuntimeSettings {
  url: string;
  token?: string;
}

/** A decision on an alert, for the runtime to carry out. */
export interface RuntimeCommand {
  process: { id?: string; name?: string };
  verdict: "resume" | "stop";
  /** What the check paused. */
  paused: "process" | "mission";
  budget?: Record<string, number>;
  note?: string;
  /** In milliseconds. */
  raisedAt: number;
}

// The runtime suspends a process only after its alert was taken, so a quick resume can come first.
const SUSPENDS_WITHIN_MS = 4000;

const processList = z.object({
  processes: z.array(z.object({ name: z.string(), process_id: z.string().nullish() })),
});
const processStatus = z.object({
  state: z.string(),
  mission_state: z.string().nullish(),
  suspend_reason: z.string().nullish(),
});
const budgetReply = z.object({ live: z.boolean().optional() });

class Refusal extends Error {
  constructor(readonly result: SendResult) {
    super();
  }
}

function request(
  { url, token }: RuntimeSettings,
  method: string,
  path: string,
  body?: object,
): Promise<ReceiverResponse> {
  const address = `${url.replace(/\/+$/, "")}/api/v1/processes${path}`;
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  return sendRequest(method, address, body && JSON.stringify(body), headers);
}

async function demand(...parameters: Parameters<typeof request>): Promise<unknown> {
  const answered = await request(...parameters);
  if (isSuccess(answered)) return JSON.parse(answered.text);
  throw new Refusal(failureOf(answered, !isWorthRetrying(answered)));
}

/** Ids change when the runtime restarts, so this serves only an alert that came without a name. */
export async function nameOfProcess(
  runtime: RuntimeSettings,
  id?: string,
): Promise<string | undefined> {
  const { processes } = processList.parse(await demand(runtime, "GET", ""));
  return processes.find(({ process_id }) => process_id === id)?.name;
}

function rejection(error: string): Refusal {
  return new Refusal({ outcome: "rejected", error });
}

/** Reads the state first, since the runtime refuses a second resume and any attempt may be one. */
async function carryOut(runtime: RuntimeSettings, command: RuntimeCommand): Promise<string> {
  const { process, verdict, paused, budget, note } = command;
  const name = process.name ?? (await nameOfProcess(runtime, process.id));
  if (!name) throw rejection("The runtime no longer has a process with that id.");
  if (/^\.\.?$/.test(name)) throw rejection("No address can name a process called that.");
  const path = `/${encodeURIComponent(name)}`;
  const status = processStatus.parse(await demand(runtime, "GET", path));
  if (verdict === "stop") {
    if (status.state !== "stopped") await demand(runtime, "POST", `${path}/stop`);
    return `Stopped ${name}.`;
  }

  const state = paused === "mission" ? status.mission_state : status.state;
  const isGoing = state === "active" || state === "running";
  if (isGoing && paused === "process" && now().getTime() < command.raisedAt + SUSPENDS_WITHIN_MS) {
    throw new Refusal({ outcome: "retry", error: `${name} has not suspended itself yet.` });
  }
  if (paused === "process" && status.suspend_reason === "manual") {
    throw rejection(`Someone has since suspended ${name} in the runtime itself. Resume it there.`);
  }
  const done: string[] = [];
  for (const [limit, value] of Object.entries(budget ?? {})) {
    const { live } = budgetReply.parse(await demand(runtime, "PATCH", `${path}/budget`, budget));
    if (live === false) throw rejection(`${name} takes a new ${limit} only once it is redeployed.`);
    done.push(`Set ${limit} to ${value}.`);
  }
  if (note) {
    const directive = { content: note, message_type: "directive" };
    const answered = await request(runtime, "POST", `${path}/messages`, directive);
    done.push(isSuccess(answered) ? "Passed on the note." : "The process did not take the note.");
  }
  const subject = paused === "mission" ? `${name}'s mission` : name;
  if (!isGoing)
    await demand(runtime, "POST", `${path}${paused === "mission" ? "/mission" : ""}/resume`);
  return [...done, isGoing ? `${subject} was already running.` : `Resumed ${subject}.`].join(" ");
}

export const promptise: ChannelKind<RuntimeSettings, ChannelMessage | MachineMessage> = {
  label: "Promptise runtime",
  schema: settingsSchema("promptise", {
    url: urlField.describe("The runtime's API, such as http://127.0.0.1:9100."),
    token: secretField.optional(),
  }),
  form: () => [
    {
      kind: "url",
      name: "url",
      label: "Runtime API address",
      placeholder: "http://127.0.0.1:9100",
      hint: "When someone decides an alert from this runtime, Holdpoint resumes or stops the process.",
    },
    { kind: "secret", name: "token", label: "Token", optional: true },
  ],
  secretDestinations: { token: ["url"] },
  onlyOne: "a Promptise runtime",
  audience: "machines",
  hearsOfClosing: "never",
  atOnce: 1,
  describe: ({ url }) => ({ host: hostOf(url), target: new URL(url).host }),
  async send(runtime, message) {
    try {
      if (message.type === "payload") {
        return {
          outcome: "sent",
          account: await carryOut(runtime, message.data as RuntimeCommand),
        };
      }
      await nameOfProcess(runtime);
      return { outcome: "sent" };
    } catch (error) {
      if (error instanceof Refusal) return error.result;
      throw error;
    }
  },
};
