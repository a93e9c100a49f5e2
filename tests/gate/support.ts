import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { createTeam } from "../support/team";

export function callOf(tool: string, values: unknown = {}, extra: object = {}) {
  return { key: randomUUID(), action: { tool, arguments: values }, ...extra };
}

/** The gate's routes for one agent's key. */
export function atGate(agent) {
  async function ask(path: string, body: object) {
    const { status, text, body: reply } = await agent.post(path, body);
    expect(status, text).toBe(200);
    return reply;
  }
  return {
    gate: (body: object, wait = 0) => ask(`/gate?wait=${wait}`, body),
    start: (id: string, wait = 0) => ask(`/runs?wait=${wait}`, { id, event: "start" }),
    end: (outcome: object, id = randomUUID()) => ask("/runs", { id, event: "end", ...outcome }),
  };
}

/** A team whose agent may look and search, is denied wipe, and has these limits. */
export async function gatedTeam(limits: object = {}, settings: object = {}) {
  const team = await createTeam();
  async function set(change: object) {
    const { status, text } = await team.member.patch("/agents/billing-bot", change);
    expect(status, text).toBe(200);
  }
  await set({
    capabilities: { look: "allow", search: "allow", wipe: "deny" },
    limits,
    ...settings,
  });
  return {
    ...team,
    ...atGate(team.agent),
    set,
    status: async () => (await team.member.get("/agents/billing-bot/status")).body,
    decide: ({ escalation }, body: object) => team.member.perform("answer", escalation.id, body),
  };
}

export const RESUME = { verdict: "resume" };
export const STOP = { verdict: "stop" };
