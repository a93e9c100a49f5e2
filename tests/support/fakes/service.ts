import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { createInbox } from "./inbox";

export const NO_REPLY = {};

/**
 * An HTTP service on loopback. `read` turns a request into a message, and throws at what the real
 * service would refuse. `reply` is the ordinary answer, which `failWith` replaces.
 */
export async function fakeService({ read, reply, refusal = { status: 400 } }) {
  const inbox = createInbox();
  const failures = [];
  const refused = [];
  const state = { outage: undefined };

  function answer(request) {
    try {
      const message = read(request);
      const failure = failures.shift() ?? state.outage;
      if (failure) refused.push(message);
      return failure ?? reply(message, inbox.add);
    } catch (error) {
      inbox.faults.push(`${request.path}: ${error.message}`);
      return refusal;
    }
  }

  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    const answered = answer({ path: request.url, headers: request.headers, body });
    if (answered === NO_REPLY) return;
    const { status = 200, headers, body: content = "" } = answered;
    response
      .writeHead(status, headers)
      .end(typeof content === "string" ? content : JSON.stringify(content));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());

  return {
    ...inbox,
    server,
    origin: `http://127.0.0.1:${server.address().port}`,
    /** The messages that met a failure. */
    refused,
    /** One reply for each of the next requests. */
    failWith: (...replies) => failures.push(...replies),
    /** The reply to every request, until it is called with nothing. */
    setOutage: (outage?) => Object.assign(state, { outage }),
  };
}
