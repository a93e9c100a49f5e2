import { z } from "zod";
import { anyJson, filled, flag, numeric, oneOf } from "../../platform/input/fields";
import { exactObject } from "../../platform/input/objects";
import { RESULTS } from "../vocabulary";

export const withdrawSchema = exactObject({ reason: z.string().optional() });

export const costField = numeric(z.number().min(0).max(1e12));

export const redeemSchema = exactObject({
  holder: filled(500).describe("Random for each attempt, and never stored by the client."),
  preconditionsHold: flag.optional().describe("Must be true if there are preconditions."),
  cost: costField.optional().describe("After an edit, what the edited call costs."),
});

export const confirmSchema = exactObject({
  ran: flag.describe("Whether the call ran after the backup was taken."),
});

export const callSchema = z.object({ tool: z.string(), arguments: anyJson }).meta({ id: "Call" });

export type Call = z.output<typeof callSchema>;

export const resultSchema = exactObject({
  status: oneOf(RESULTS).describe("Stale: a precondition no longer holds, so it did not run."),
  detail: anyJson.optional(),
  holder: z.string().optional().describe("Needed only to say stale after redeeming."),
}).meta({ id: "ResultRequest" });
