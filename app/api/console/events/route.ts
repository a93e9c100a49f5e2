import { respond } from "@/app/_server/read";
import { currentSession } from "@/app/_server/session";
import { changeStream } from "@/lib/api/change-stream";
import { problemReply } from "@/lib/api/replies";

export async function GET(request: Request): Promise<Response> {
  try {
    const { signInId } = await currentSession();
    const body = request.method === "HEAD" ? null : changeStream(signInId, request.signal);
    return new Response(body, {
      headers: {
        "content-type": "text/event-stream",
        // Compression and proxies would otherwise hold events back.
        "cache-control": "no-cache, no-transform",
        "x-accel-buffering": "no",
      },
    });
  } catch (error) {
    return respond(problemReply(error));
  }
}
