import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";

/** The least that an escalation service can be. Each method resolves only after its commit. */
export interface Peer {
  raise(request: unknown): Promise<string>;
  answer(id: string, answer: unknown): Promise<void>;
}

const waiters = new Map<string, (decision: unknown) => void>();
const unclaimed = new Map<string, unknown>();

/** Hands a decision to its waiter in memory, sparing the peer any read. */
export function wake(id: string, decision: unknown): void {
  const waiter = waiters.get(id);
  if (waiter) waiter(decision);
  else unclaimed.set(id, decision);
  waiters.delete(id);
}

async function wait(id: string): Promise<unknown> {
  const decision = unclaimed.get(id);
  return unclaimed.delete(id) ? decision : new Promise((resolve) => waiters.set(id, resolve));
}

function readBody(request: IncomingMessage): Promise<unknown> {
  return new Promise((resolve) => {
    const chunks: Buffer[] = [];
    request.on("data", (chunk) => chunks.push(chunk));
    request.on("end", () => resolve(JSON.parse(Buffer.concat(chunks).toString())));
  });
}

async function route(peer: Peer, request: IncomingMessage): Promise<object> {
  const id = request.url?.split(/[/?]/)[4];
  if (!id) return { id: await peer.raise(await readBody(request)) };
  if (request.method === "GET") return { id, decision: await wait(id) };
  await peer.answer(id, await readBody(request));
  return { id };
}

/** Serves Holdpoint's three paths, with no keys and no validation, and tells the parent where. */
export function serve(peer: Peer): void {
  const server = createServer({ keepAliveTimeout: 65_000 }, async (request, response) => {
    const reply = await route(peer, request);
    response.setHeader("Content-Type", "application/json");
    response.end(JSON.stringify(reply));
  });
  server.listen(0, "127.0.0.1", () => process.send?.((server.address() as AddressInfo).port));
  process.on("disconnect", () => process.exit());
}
