import { z } from "zod";
import type { KeyKind, Prisma } from "../generated/prisma/client";
import { now } from "../platform/clock";
import { db, type Transaction } from "../platform/db";
import { Problem } from "../platform/errors";
import { publish } from "../platform/events/publish";
import { type Author, recordHistory } from "../platform/history";
import { newId } from "../platform/ids";
import { parseInput } from "../platform/input/parse";
import { type Administrator, type MemberActor, requireRole } from "./actor";
import { ensureAgent } from "./agents";
import { agentNameField, emailField, idField } from "./fields";
import { hashToken, randomToken } from "./tokens";

const keyRequest = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("agent"),
    agent: agentNameField,
    test: z.boolean().default(false),
    mustBeNew: z.boolean().optional(),
  }),
  z.object({ kind: z.enum(["fleet", "hook"]) }),
  z.object({ kind: z.literal("member"), email: emailField }),
]);

export type KeyRequest = z.input<typeof keyRequest>;

export interface KeySummary {
  id: string;
  kind: KeyKind;
  test: boolean;
  hint: string;
  /** The agent's or member's name. A fleet key or hook token has none. */
  owner?: string;
  createdAt: Date;
  lastUsedAt: Date | null;
}

async function findOwner(
  transaction: Transaction,
  actor: Administrator,
  request: z.output<typeof keyRequest>,
): Promise<{ agentId?: string; userId?: string; test?: boolean }> {
  if (request.kind === "agent") {
    const agent = await ensureAgent(transaction, actor, request.agent, request);
    return { agentId: agent.id, test: request.test };
  }
  if (request.kind !== "member") return {};
  if (actor.type === "user" && actor.email !== request.email) {
    throw new Problem(
      "forbidden",
      "A personal token decides in its owner's name, so only its owner can create it.",
    );
  }
  const membership = await transaction.membership.findFirst({
    where: { organizationId: actor.organization.id, user: { email: request.email } },
  });
  if (!membership) throw new Problem("not_found", `${request.email} is not a member.`);
  return { userId: membership.userId };
}

/** Returns the key, which is not kept. An agent that is new is created. */
export async function createKey(actor: Administrator, input: KeyRequest): Promise<string> {
  const request = parseInput(keyRequest, input);
  if (request.kind !== "member") requireRole(actor, "admin");
  const organizationId = actor.organization.id;
  const key = await db().$transaction(async (transaction) => {
    const owner = await findOwner(transaction, actor, request);
    const token = `hp_${owner.test ? "test" : request.kind}_${randomToken()}`;
    const stored = { tokenHash: hashToken(token), hint: token.slice(-4) };
    await transaction.apiKey.create({
      data: {
        ...owner,
        ...stored,
        id: newId(),
        organizationId,
        kind: request.kind,
        createdAt: now(),
      },
    });
    await recordHistory(transaction, actor, "key_created", {
      detail: { ...request, hint: stored.hint },
    });
    return token;
  });
  // A new agent is one more that rules can name.
  publish("settings");
  return key;
}

/** Admins manage every key, and other members their own tokens. */
function manageable(actor: MemberActor): { organizationId: string; userId?: string } {
  const userId = actor.role === "admin" ? undefined : actor.id;
  return { organizationId: actor.organization.id, userId };
}

export async function listKeys(
  actor: MemberActor,
  filter: { agentId?: string; userId?: string } = {},
): Promise<KeySummary[]> {
  const keys = await db().apiKey.findMany({
    where: { AND: [manageable(actor), filter], revokedAt: null },
    include: { agent: true, membership: { include: { user: true } } },
    orderBy: { id: "desc" },
  });
  return keys.map(({ id, kind, test, hint, createdAt, lastUsedAt, agent, membership }) => {
    const owner = agent?.name ?? membership?.user.name;
    return { id, kind, test, hint, owner, createdAt, lastUsedAt };
  });
}

/** Each is recorded in its own organization. Returns how many there were. */
async function revokeKeys(
  transaction: Transaction,
  author: Author,
  where: Prisma.ApiKeyWhereInput,
  reason?: string,
): Promise<number> {
  const keys = await transaction.apiKey.updateManyAndReturn({
    where: { ...where, revokedAt: null },
    data: { revokedAt: now() },
    include: { agent: true, membership: { include: { user: true } } },
  });
  for (const { organizationId, kind, hint, agent, membership } of keys) {
    const detail = { kind, hint, agent: agent?.name, email: membership?.user.email, reason };
    const revoker = { ...author, organization: { id: organizationId } };
    await recordHistory(transaction, revoker, "key_revoked", { detail });
  }
  return keys.length;
}

export async function revokeKey(actor: MemberActor, id: unknown): Promise<void> {
  const where = { ...manageable(actor), id: parseInput(idField, id) };
  const count = await db().$transaction((transaction) => revokeKeys(transaction, actor, where));
  if (count === 0)
    throw new Problem("not_found", "That key does not exist, or you may not manage it.");
  publish("settings");
}

export function revokePersonalTokens(
  transaction: Transaction,
  author: Author,
  userId: string,
): Promise<number> {
  return revokeKeys(transaction, author, { userId }, "The password was reset");
}
