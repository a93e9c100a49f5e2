import { once } from "node:events";
import type { Connection } from "../../sdk/typescript/src/connection";
import { stringifyJson } from "../../sdk/typescript/src/json";
import { startCommand } from "./command-upstream";
import { HttpUpstream } from "./http-upstream";
import { identityOf, type UpstreamTarget } from "./identity";
import {
  errorReply,
  INVALID_REQUEST,
  onLines,
  type RpcMessage,
  readMessage,
  type Upstream,
} from "./messages";
import { Relay } from "./relay";

export interface GateOptions extends UpstreamTarget {
  connection: Connection;
  prefix: string;
  wait: number;
}

/** Serves MCP on stdio until the client or the server goes. Returns the exit status. */
export async function serveGate({
  server,
  headers,
  name,
  ...options
}: GateOptions): Promise<number> {
  const toClient = (message: RpcMessage) =>
    void process.stdout.write(`${stringifyJson(message)}\n`);
  const relay: Relay = new Relay({
    ...options,
    identity: identityOf({ server, headers, name }),
    toClient,
    toServer: (message) => upstream.send(message),
  });
  const receive = (message: RpcMessage) => relay.fromServer(message);
  const upstream: Upstream & { ended?: Promise<number> } =
    server instanceof URL
      ? new HttpUpstream(server, headers, receive, (tool) => relay.tools.get(tool)?.inputSchema)
      : await startCommand(server, receive);

  onLines(process.stdin, (line) => {
    // The server gets what was read here, never the line, which it might read another way.
    const message = readMessage(line);
    if (message) relay.fromClient(message);
    else toClient(errorReply(null, INVALID_REQUEST, "Send one JSON-RPC message a line."));
  });
  const clientGone = Promise.race([
    once(process.stdin, "end"),
    once(process.stdout, "error"),
    once(process, "SIGTERM"),
    once(process, "SIGINT"),
  ]).then(() => 0);
  const status = await Promise.race([clientGone, upstream.ended ?? clientGone]);

  relay.abandon();
  await upstream.close();
  await relay.idle();
  await new Promise((flushed) => process.stdout.on("error", flushed).write("", flushed));
  return status;
}
