import { z } from "zod";
import {
  anyJson,
  looseBoolean,
  looseNumber,
  nonBlankText,
  oneOf,
} from "../../platform/input/fields";
import { exactObject } from "../../platform/input/objects";
import { RESULTS } from "../vocabulary";

export const withdrawSchema = exactObject({ reason: z.string().optional() });

export const costField = looseNumber(z.number().min(0).max(1e12));

export const redeemSchema = exactObject({
  holder: nonBlankText(500).describe("Random for each attempt, and never stored by the client."),
  preconditionsHold: looseBoolean.optional().describe("Must be true if there are preconditions."),
  cost: costField.optional().describe("After an edit, what the edited call costs."),
});

export const confirmSchema = exactObject({
  ran: looseBoolean.describe("Whether the call ran after the backup was taken."),
});

export const callSchema = z.object({ tool: z.string(), arguments: anyJson }).meta({ id: "Call" });

export type ApprovedCall = z.output<typeof callSchema>;

export const resultSchema = exactObject({
  status: oneOf(RESULTS).describe("Stale: a precondition no longer holds, so it did not run."),
  detail: anyJson.optional(),
  holder: z.string().optional().describe("Needed only to say stale after redeeming."),
}).meta({ id: "ResultRequest" });
