// biome-ignore-all lint/performance/noBarrelFile: This is the package's entry point.
export type * from "./api-types.js";
export type { AskOptions, Reply } from "./ask.js";
export type { CallOptions, CallOutcome } from "./call.js";
export type { ConnectionOptions } from "./connection.js";
export { HoldpointError } from "./errors.js";
export { type GatedOptions, Holdpoint } from "./holdpoint.js";
export { ExactNumber, parseJson, stringifyJson } from "./json.js";
export type { OutcomeOptions } from "./outcomes.js";
export type { RunEnd, RunOptions } from "./runs.js";
export { verifyWebhook, type WebhookEvent } from "./webhook.js";
