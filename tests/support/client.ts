import { expect } from "vitest";
import { config } from "@/lib/platform/config";

type Headers = Record<string, string>;

export type Client = ReturnType<typeof clientFor>;
export type Reply = Awaited<ReturnType<Client["get"]>>;

/** Strings and bytes go out as they are, so that a test decides every digit and escape. */
function encode(body: unknown) {
  return typeof body === "string" || body instanceof Buffer ? body : JSON.stringify(body);
}

export function clientFor(key?: string, usualHeaders: Headers = {}) {
  async function send(method: string, path: string, body?: unknown, headers: Headers = {}) {
    const response = await fetch(`${config().url}/api/v1${path}`, {
      method,
      headers: { ...(key && { authorization: `Bearer ${key}` }), ...usualHeaders, ...headers },
      body: encode(body),
    });
    const text = await response.text();
    const isJson = text && response.headers.get("content-type")?.includes("json");
    const { status } = response;
    return { status, headers: response.headers, text, body: isJson ? JSON.parse(text) : null };
  }

  /** For the steps around what a test is about: the reply's body, which must be no refusal. */
  async function succeed(method: string, path: string, body?: unknown) {
    const reply = await send(method, path, body);
    if (reply.status >= 300) throw new Error(`${path} gave ${reply.status}: ${reply.text}`);
    return reply.body;
  }

  return {
    key,
    get: (path: string) => send("GET", path),
    head: (path: string) => send("HEAD", path),
    post: (path: string, body?: unknown, headers?: Headers) => send("POST", path, body, headers),
    patch: (path: string, body: unknown) => send("PATCH", path, body),
    /** `verb` is what follows the id: answer, ack, withdraw, redeem or result. */
    attempt: (verb: string, id: string, body?: unknown) =>
      send("POST", `/escalations/${id}/${verb}`, body),
    perform: (verb: string, id: string, body?: unknown) =>
      succeed("POST", `/escalations/${id}/${verb}`, body),
    raise: (body: unknown) => succeed("POST", "/escalations", body),
    read: (id: string) => succeed("GET", `/escalations/${id}`),
    idsAt: async (path: string): Promise<string[]> =>
      (await succeed("GET", path)).items.map(({ id }: { id: string }) => id),
  };
}

export function expectProblem(reply: Reply, status: number, code: string): void {
  expect({ status: reply.status, code: reply.body?.code }, reply.text).toEqual({ status, code });
}

export function expectInvalid(reply: Reply, path: string, words = ""): void {
  expectProblem(reply, 422, "invalid_input");
  expect(reply.body.errors).toContainEqual({ path, message: expect.stringContaining(words) });
}

export function atOnce<Result>(count: number, work: (index: number) => Promise<Result>) {
  return Promise.all(Array.from({ length: count }, (_, index) => work(index)));
}

/** How many replies had each status. */
export function tally(replies: Reply[]): Record<number, number> {
  const counts: Record<number, number> = {};
  for (const { status } of replies) counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}
