import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { Pool } from "undici";
import type { ServerProcess } from "@/tests/support/server-process";
import { ADMIN, OPERATOR, ORG, PASSWORD } from "./organization";

export type Headers = Record<string, string>;

export async function megabytesOf(pid: number): Promise<number> {
  const { stdout } = await promisify(execFile)("ps", ["-o", "rss=", "-p", String(pid)]);
  return Math.round(Number(stdout) / 1024);
}

function cookiesOf(response: Response): string {
  return response.headers
    .getSetCookie()
    .map((cookie) => cookie.split(";")[0])
    .join("; ");
}

async function signIn(url: string, email: string): Promise<Headers> {
  const asked = await fetch(`${url}/api/auth/csrf`);
  const { csrfToken } = (await asked.json()) as { csrfToken: string };
  const signedIn = await fetch(`${url}/api/auth/callback/credentials`, {
    method: "POST",
    headers: { cookie: cookiesOf(asked), origin: url },
    body: new URLSearchParams({ csrfToken, email, password: PASSWORD }),
    redirect: "manual",
  });
  return { cookie: cookiesOf(signedIn) };
}

export type Site = Awaited<ReturnType<typeof visit>>;

/** A running server with a generated year, and each kind of caller. */
export async function visit(server: ServerProcess) {
  const pool = new Pool(server.url);
  const keyFor = async (...options: string[]): Promise<string> =>
    (await server.command(["key", "create", "--org", ORG, ...options])).stdout.trim();
  const keys = {
    agentKey: await keyFor("--agent", "agent-1"),
    memberKey: await keyFor("--member", ADMIN),
  };

  async function send(
    path: string,
    headers: Headers,
    content?: object,
    method = content ? "POST" : "GET",
  ): Promise<string> {
    const { statusCode, body } = await pool.request({
      method,
      path,
      headers,
      body: content && JSON.stringify(content),
    });
    const text = await body.text();
    if (statusCode >= 300) throw new Error(`${path} gave ${statusCode}: ${text.slice(0, 300)}`);
    return text;
  }
  const api =
    (key: string) =>
    async <Reply>(path: string, content?: object, method?: string): Promise<Reply> =>
      JSON.parse(await send(`/api/v1${path}`, { authorization: `Bearer ${key}` }, content, method));

  return {
    server,
    service: { url: server.url, ...keys, stop: server.stop },
    send,
    asAgent: api(keys.agentKey),
    asMember: api(keys.memberKey),
    browsers: [await signIn(server.url, ADMIN), await signIn(server.url, OPERATOR)],
    close: () => pool.destroy(),
  };
}
