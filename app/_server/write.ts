import type { MemberActor } from "@/lib/access/actor";
import { decodeBody, parseBody } from "@/lib/api/read-body";
import { Problem } from "@/lib/platform/errors";
import type { Json } from "@/lib/platform/json/value";
import { memberRead } from "./read";

type Query = Record<string, string>;

/**
 * A POST route, for answers. A browser sends server actions one at a time and cannot give up on
 * one, so a single answer that hung would hold back every later one.
 */
export function memberWrite<Params extends { org: string }>(
  write: (member: MemberActor, body: Json, params: Params, query: Query) => Promise<unknown>,
): (request: Request, context: { params: Promise<Params> }) => Promise<Response> {
  return (request, context) =>
    memberRead<Params>(async (member, params, query) => {
      // The console's guard has checked the origin, and the length where one is stated.
      if (!request.headers.has("content-length")) {
        throw new Problem("too_large", "The request must state its length.");
      }
      const body = parseBody(decodeBody(new Uint8Array(await request.arrayBuffer())));
      return write(member, body, params, query);
    })(request, context);
}
