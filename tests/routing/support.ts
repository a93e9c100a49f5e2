import { authenticateKey } from "@/lib/access/authenticate";
import { saveTeam } from "@/lib/access/teams";
import { db } from "@/lib/platform/db";
import { saveRoutingRule } from "@/lib/routing/manage";
import { createTeam } from "../support/team";

export const person = ({ actor }) => ({ type: "user", id: actor.id });

/** An organization with the operators Grace and Linus, and the team Payments, which has Grace. */
export async function createOffice() {
  const office = await createTeam();
  const { actor } = office.member;
  const grace = await office.newMember("operator", "Grace");
  const linus = await office.newMember("operator", "Linus");
  const payments = {
    type: "team",
    id: await saveTeam(actor, { name: "Payments", members: [grace.actor.id] }),
  };
  const rule = (fields) => saveRoutingRule(actor, { name: "A rule", ...fields });
  return { ...office, grace, linus, payments, rule };
}

/** The client's actor as it is now, with its teams and its organization's settings. */
export const current = (client) => authenticateKey(client.key);

/** What is queued or sent about an escalation, in order. */
export async function deliveriesOf(escalationId) {
  const rows = await db().delivery.findMany({
    where: { escalationId },
    include: { channel: true },
    orderBy: { position: "asc" },
  });
  return rows.map(
    ({ event, recipient, channel }) => `${event} ${recipient?.split("@")[0] ?? channel.name}`,
  );
}

/** A channel on this test's own host. Private addresses are refused, so nothing leaves the process. */
export async function addChannel(
  { member },
  name,
  fields = { type: "webhook", url: "http://127.0.0.1/" },
) {
  return (await member.post("/channels", { name, ...fields })).body.id;
}

export const MAIL = { type: "email", host: "127.0.0.1", from: "holdpoint@example.com" };
