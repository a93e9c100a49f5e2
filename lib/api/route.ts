import type { z } from "zod";
import type { Actor } from "../access/actor";
import type { PresentedEscalation } from "../escalations/present";
import type { EscalationRow } from "../escalations/store/row";
import type { Json } from "../platform/json/value";
import type { HttpReply } from "./transport";

export interface RouteCall {
  actor: Actor;
  /** The path's one parameter, if it has one. */
  id: string;
  query: Record<string, string>;
  body: Json;
  header: (name: string) => string | undefined;
  hangUp: () => AbortSignal;
  /** Readies an escalation for the reply, once the caller is known to be still there and allowed. */
  show: (row: EscalationRow) => Promise<PresentedEscalation>;
}

/** One operation: what the server runs, and what the OpenAPI document says of it. */
export interface Route {
  name: string;
  method: "GET" | "POST" | "PATCH";
  path: string;
  audience: "Agents" | "Members" | "Both";
  summary: string;
  description: string;
  query?: z.ZodType;
  headers?: Record<string, string>;
  body?: z.ZodType;
  reply: z.ZodType;
  /** What each status means, where there is more than a plain 200. */
  statuses?: Record<number, string>;
  handle: (call: RouteCall) => Promise<HttpReply>;
}
