import type { MemberActor } from "@/lib/access/actor";
import { jsonReply, problemReply } from "@/lib/api/replies";
import type { HttpReply } from "@/lib/api/transport";
import { REQUEST_ID } from "@/lib/platform/log";
import { currentMember } from "./session";

export function respond({ body, ...init }: HttpReply): Response {
  return new Response(body, init);
}

export function csvFile(name: string, body: BodyInit): Response {
  const headers = {
    "content-type": "text/csv; charset=utf-8",
    "content-disposition": `attachment; filename="${name.replace(/[^\w.-]/g, "")}.csv"`,
    "cache-control": "no-store",
  };
  return new Response(body, { headers });
}

/** A GET route that reads as the signed-in member of the organization in its path. */
export function memberRead<Params extends { org: string }>(
  read: (member: MemberActor, params: Params, query: Record<string, string>) => Promise<unknown>,
): (request: Request, context: { params: Promise<Params> }) => Promise<Response> {
  return async (request, context) => {
    try {
      const params = await context.params;
      const query = Object.fromEntries(new URL(request.url).searchParams);
      const value = await read(await currentMember(params.org), params, query);
      return value instanceof Response ? value : respond(jsonReply(value));
    } catch (error) {
      return respond(problemReply(error, request.headers.get(REQUEST_ID)));
    }
  };
}
