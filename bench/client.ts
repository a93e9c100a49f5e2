import { Pool } from "undici";
import { bodies, OPTIONS } from "./bodies";
import type { Service } from "./contenders";

const PATH = "/api/v1/escalations";
export const [CHOICE] = OPTIONS;
const ANSWER = JSON.stringify({ answers: [{ selected: [CHOICE] }] });

interface Reply {
  id: string;
  decision?: { answers: { selected: string[] }[] };
}

export type Client = ReturnType<typeof connect>;

/** The one client for every contender. Any refusal, or a wrong decision, ends the benchmark. */
export function connect({ url, agentKey, memberKey }: Service) {
  const pool = new Pool(url);
  let raised = 0;

  async function send(path: string, key: string, content?: string | Buffer): Promise<Reply> {
    const { statusCode, body } = await pool.request({
      method: content ? "POST" : "GET",
      path,
      headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
      body: content,
    });
    if (statusCode >= 300) throw new Error(`${path} gave ${statusCode}: ${await body.text()}`);
    return (await body.json()) as Reply;
  }

  return {
    raise: async (distinct = bodies.length) =>
      (await send(PATH, agentKey, bodies[raised++ % distinct])).id,
    answer: (id: string) => send(`${PATH}/${id}/answer`, memberKey, ANSWER),
    async wait(id: string): Promise<void> {
      const { decision } = await send(`${PATH}/${id}?wait=50`, agentKey);
      if (decision?.answers[0]?.selected[0] !== CHOICE) throw new Error(`${id} woke unanswered.`);
    },
    close: () => pool.destroy(),
  };
}
