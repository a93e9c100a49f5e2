import { randomUUID } from "node:crypto";
import { Dice } from "@/demo/dice";
import { AGENT_NAMES, OPERATOR, ORG } from "./organization";
import { requestFor, TOOLS } from "./requests";
import type { Site } from "./site";
import type { Case } from "./timings";

const APPROVE = { verdict: "approve" };

/** The API's routes, but for those that send to a channel. */
export async function routeCases({ asAgent, asMember }: Site): Promise<Record<string, Case>> {
  const dice = new Dice(11);
  const call = () => ({
    key: randomUUID(),
    action: { tool: dice.pick(TOOLS), arguments: { amount: 100 + dice.serial() } },
  });
  const raised = async (): Promise<string> =>
    (await asAgent<{ id: string }>("/escalations", call())).id;
  const after =
    (...steps: [as: typeof asAgent, verb: string, body?: object][]): Case =>
    async () => {
      const id = await raised();
      const runs = steps.map(
        ([as, verb, body = {}]) =>
          () =>
            as(`/escalations/${id}/${verb}`, body),
      );
      for (const run of runs.slice(0, -1)) await run();
      return runs.at(-1) as () => Promise<unknown>;
    };
  const plain =
    (as: typeof asAgent, path: () => string, body?: () => object, method?: string): Case =>
    () => {
      const [address, content] = [path(), body?.()];
      return () => as(address, content, method);
    };
  const reads = (as: typeof asAgent, ...paths: string[]) =>
    Object.fromEntries(
      paths.map((path) => [
        `GET ${path}${as === asAgent ? ", an agent" : ""}`,
        plain(as, () => path),
      ]),
    );
  const agent = (): string => `/agents/${dice.pick(AGENT_NAMES.slice(1))}`;
  const approved: [typeof asAgent, string, object] = [asMember, "answer", APPROVE];
  const redeemed: [typeof asAgent, string, object] = [asAgent, "redeem", { holder: "one" }];
  await asMember("/agents/agent-1", { capabilities: { look_up: "allow" } }, "PATCH");

  return {
    "POST /escalations": plain(
      asAgent,
      () => "/escalations",
      () => ({ ...requestFor(dice, dice.serial()), key: randomUUID() }),
    ),
    "GET /escalations/{id}": async () => {
      const id = await raised();
      return () => asAgent(`/escalations/${id}`);
    },
    "POST …/answer": after(approved),
    "POST …/redeem": after(approved, redeemed),
    "POST …/result": after(approved, redeemed, [asAgent, "result", { status: "succeeded" }]),
    "POST …/ack": after(approved, [asAgent, "ack"]),
    "POST …/withdraw": after([asAgent, "withdraw"]),
    "POST …/claim": after([asMember, "claim"]),
    "POST …/assign": after([asMember, "assign", { to: null }]),
    "POST …/snooze": after([asMember, "snooze", { until: new Date(Date.now() + 86_400_000) }]),
    "POST …/note": after([asMember, "note", { note: `Ask ${OPERATOR}` }]),
    "POST /answers, 100": async () => {
      const ids = await Promise.all(Array.from({ length: 100 }, raised));
      return () => asMember("/answers", { ids, answer: APPROVE });
    },
    "POST /gate, allowed": plain(
      asAgent,
      () => "/gate",
      () => ({ ...call(), action: { tool: "look_up", arguments: {} } }),
    ),
    "POST /gate, escalated": plain(asAgent, () => "/gate", call),
    "POST /runs": plain(
      asAgent,
      () => "/runs",
      () => ({ id: randomUUID(), event: "start" }),
    ),
    ...reads(asAgent, "/escalations", "/outcomes", "/assignments", "/guidance"),
    ...reads(
      asMember,
      "/escalations",
      "/metrics",
      "/findings",
      "/standing-answers",
      "/deliveries",
      "/channels",
      "/organization",
    ),
    "GET /agents/{name}/status": plain(asMember, () => `${agent()}/status`),
    "PATCH /agents/{name}": plain(
      asMember,
      agent,
      () => ({ limits: { runsPerDay: dice.serial() } }),
      "PATCH",
    ),
    "POST /standing-answers": plain(
      asMember,
      () => "/standing-answers",
      () => ({ agent: "agent-200", instruction: "Be brief." }),
    ),
  };
}

export function commandCases({ server }: Site): Record<string, Case> {
  const command =
    (line: string): Case =>
    () =>
    async () => {
      const { status, stderr } = await server.command(line.split(" "));
      if (status !== 0) throw new Error(stderr);
    };
  return {
    "holdpoint key create": command(`key create --org ${ORG} --agent agent-2`),
    "holdpoint member add": command(
      `member add --org ${ORG} --email new@example.com --role viewer`,
    ),
  };
}
