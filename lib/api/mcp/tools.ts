import { randomUUID } from "node:crypto";
import { z } from "zod";
import { redeemApproval } from "../../answering/redeem";
import { reportResult } from "../../answering/result";
import { acknowledgeOutcome, waitForOutcomes } from "../../escalations/outcomes";
import type { PresentedEscalation } from "../../escalations/present";
import { raiseSchema } from "../../escalations/schema/request";
import { redeemSchema, resultSchema, withdrawSchema } from "../../escalations/schema/resume";
import { waitForOutcome } from "../../escalations/wait";
import { looseNumber, nonBlankText } from "../../platform/input/fields";
import { exactObject } from "../../platform/input/objects";
import { parseInput } from "../../platform/input/parse";
import { stringifyJson } from "../../platform/json/stringify";
import type { JsonObject } from "../../platform/json/value";
import { raiseEscalation } from "../../raising/raise";
import { withdrawEscalation } from "../../raising/withdraw";
import { guidanceFor } from "../../standing-answers/guidance";
import type { RouteCall } from "../route";
import * as descriptions from "./descriptions";

// MCP clients give up on a request after a minute.
const LONGEST_WAIT_SECONDS = 45;
const OUTCOMES_AT_ONCE = 20;

export type Caller = Pick<RouteCall, "actor" | "hangUp" | "show">;

export interface ToolReply {
  text: string;
  escalations?: PresentedEscalation[];
}

export interface Tool {
  name: string;
  description: string;
  input: z.ZodType;
  readOnly?: boolean;
  /** `sent` is as it arrived: each operation parses its own input, as it does for the API. */
  call(caller: Caller, sent: JsonObject): Promise<ToolReply>;
}

const id = nonBlankText().describe("The escalation's id.");
const wait = looseNumber(z.number().min(0))
  .nullish()
  .transform((seconds) => Math.min(seconds ?? 0, LONGEST_WAIT_SECONDS))
  .describe(`Seconds to wait for a decision, at most ${LONGEST_WAIT_SECONDS}. By default, none.`);

const checkInput = exactObject({ id: id.optional(), wait });
const idOf = (sent: JsonObject) => parseInput(z.object({ id }), sent).id;
const without = (name: string, { [name]: _, ...rest }: JsonObject) => rest;

export function describeEscalation({ id, status, message, warnings }: PresentedEscalation): string {
  const lines = warnings.map((warning) => `Warning: ${warning}`);
  return [`Escalation ${id} is ${status}.`, message, ...lines].join("\n");
}

function about(...escalations: PresentedEscalation[]): ToolReply {
  return { text: escalations.map(describeEscalation).join("\n\n"), escalations };
}

function withReminder({ text, escalations = [] }: ToolReply): ToolReply {
  const isOwed = escalations.some((one) => one.decision && !one.acknowledgedAt);
  const reminder = isOwed ? "\n\nOnce you have acted on an outcome, call acknowledge." : "";
  return { text: text + reminder, escalations };
}

async function awaited({ actor, hangUp, show }: Caller, id: string, seconds: number) {
  const row = await waitForOutcome(actor, id, { seconds, signal: hangUp() });
  return withReminder(about(await show(row)));
}

export const TOOLS: Tool[] = [
  {
    name: "read_guidance",
    description: descriptions.READ_GUIDANCE,
    input: z.object({}),
    readOnly: true,
    call: async ({ actor }) => ({ text: (await guidanceFor(actor)).text || "There is none yet." }),
  },
  {
    name: "escalate",
    description: descriptions.ESCALATE,
    input: raiseSchema.out
      .omit({ alert: true, multiSelect: true, derivedKey: true })
      .extend({ wait }),
    async call(caller, sent) {
      const seconds = parseInput(z.object({ wait }), sent).wait;
      const { row } = await raiseEscalation(caller.actor, without("wait", sent));
      return awaited(caller, row.id, seconds);
    },
  },
  {
    name: "check_outcome",
    description: descriptions.CHECK_OUTCOME,
    input: checkInput,
    readOnly: true,
    async call(caller, sent) {
      const { id, wait } = parseInput(checkInput, sent);
      if (id) return awaited(caller, id, wait);
      const query = { wait, limit: OUTCOMES_AT_ONCE };
      const { items, next } = await waitForOutcomes(caller.actor, query, caller.hangUp());
      if (items.length === 0) return { text: "No outcome is waiting for you.", escalations: [] };
      const reply = withReminder(about(...(await Promise.all(items.map(caller.show)))));
      return next ? { ...reply, text: `${reply.text}\nMore outcomes follow these.` } : reply;
    },
  },
  {
    name: "acknowledge",
    description: descriptions.ACKNOWLEDGE,
    input: z.object({ id }),
    async call({ actor }, sent) {
      await acknowledgeOutcome(actor, idOf(sent));
      return { text: "Acknowledged." };
    },
  },
  {
    name: "withdraw",
    description: descriptions.WITHDRAW,
    input: withdrawSchema.out.extend({ id }),
    call: async ({ actor, show }, sent) =>
      about(await show(await withdrawEscalation(actor, idOf(sent), without("id", sent)))),
  },
  {
    name: "redeem_approval",
    description: descriptions.REDEEM_APPROVAL,
    input: redeemSchema.out.omit({ holder: true }).extend({ id }),
    async call({ actor }, sent) {
      // A model would reuse a holder, and so could take one approval twice.
      const body = { ...without("id", sent), holder: randomUUID() };
      const call = await redeemApproval(actor, idOf(sent), body);
      return { text: `Run ${call.tool} once, with exactly: ${stringifyJson(call.arguments)}` };
    },
  },
  {
    name: "report_result",
    description: descriptions.REPORT_RESULT,
    input: resultSchema.out.omit({ holder: true }).extend({ id }),
    async call({ actor, show }, sent) {
      const { id } = await reportResult(actor, idOf(sent), without("id", sent));
      return about(await show(await acknowledgeOutcome(actor, id)));
    },
  },
];
