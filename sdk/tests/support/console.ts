import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { config } from "@/lib/platform/config";
import { createTeam } from "@/tests/support/team";

export const APPROVE = { verdict: "approve" };

/** A team, with what a test needs to play the person and to point a program at the console. */
export async function openConsole() {
  const team = await createTeam();
  const { agent, member } = team;
  const list = async (query = "") =>
    (await member.get(`/escalations${query}`)).body.items.reverse();

  /** What is pending, oldest first, once there are this many. */
  async function pending(count = 1) {
    await expect.poll(() => list("?status=pending"), { timeout: 60_000 }).toHaveLength(count);
    return list("?status=pending");
  }

  return {
    ...team,
    list,
    pending,
    variables: { HOLDPOINT_URL: config().url, HOLDPOINT_KEY: String(agent.key) },
    answer: (id: string, body: unknown) => member.perform("answer", id, body),
    /** Answers the one pending escalation, as soon as there is one. */
    answerNext: async (body: unknown) => member.perform("answer", (await pending())[0].id, body),
    /** Suspends the agent, and chooses Stop on the alert. */
    async stop() {
      await member.post("/agents/billing-bot/suspend");
      const [alert] = await list("?status=pending&kind=alert");
      await member.perform("answer", alert.id, { verdict: "stop" });
    },
    async configure(settings: object) {
      expect((await member.patch("/agents/billing-bot", settings)).status).toBe(200);
    },
  };
}

export async function emptyFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "holdpoint-agent-"));
  onTestFinished(() => rm(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}
