import { RateLimiterMemory, RateLimiterRes } from "rate-limiter-flexible";
import type { Actor } from "../access/actor";
import { AGENT_HEADER, authenticateKey } from "../access/authenticate";
import { config } from "../platform/config";
import { Problem } from "../platform/errors";
import { singleton } from "../platform/singleton";
import { type ApiContext, readHeader } from "./transport";

const limiter = singleton(
  "rateLimiter",
  () => new RateLimiterMemory({ points: config().rateLimit, duration: 60 }),
);

export async function countRequest(caller: { id: string }): Promise<void> {
  try {
    await limiter().consume(caller.id);
  } catch (refusal) {
    if (!(refusal instanceof RateLimiterRes)) throw refusal;
    const retryAfterSeconds = Math.max(1, Math.ceil(refusal.msBeforeNext / 1000));
    const message = `The limit is ${config().rateLimit} requests a minute. Try again in ${retryAfterSeconds} s.`;
    throw new Problem("rate_limited", message, { retryAfterSeconds });
  }
}

export function bearerToken(context: ApiContext): string {
  const key = /^bearer\s+(\S+)\s*$/i.exec(readHeader(context, "authorization") ?? "")?.[1];
  if (!key) throw new Problem("unauthenticated", "Send the header Authorization: Bearer KEY.");
  return key;
}

export function identifyCaller(context: ApiContext): Promise<Actor> {
  return authenticateKey(bearerToken(context), readHeader(context, AGENT_HEADER));
}
