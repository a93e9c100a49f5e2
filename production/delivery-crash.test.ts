import { expect, test } from "vitest";
import { buildFirst, call, QUESTION, serverForTest } from "@/tests/server/support";
import { atOnce } from "@/tests/support/client";
import { PATIENTLY } from "@/tests/support/fakes/inbox";
import { NO_REPLY } from "@/tests/support/fakes/service";
import { fakeReceiver } from "@/tests/support/fakes/webhook";

buildFirst();

test("with the receiver down and the server killed in mid-delivery, everything arrives", async () => {
  const receiver = await fakeReceiver();
  const server = await serverForTest({ HOLDPOINT_ALLOW_HOSTS: "127.0.0.1" });
  const { agentKey, memberKey } = await server.createKeys();
  const post = async (key, path, body) => (await call(server.url, key, path, body)).json();
  receiver.trust((await post(memberKey, "/channels", receiver.settings)).secret);

  async function raiseDuring(outage) {
    receiver.setOutage(outage);
    const ids = await atOnce(5, async () => (await post(agentKey, "/escalations", QUESTION)).id);
    for (const id of ids) await post(agentKey, `/escalations/${id}/withdraw`, {});
    return ids;
  }

  const refused = await raiseDuring({ status: 503 });
  await expect.poll(() => receiver.refused.length, PATIENTLY).toBeGreaterThanOrEqual(5);
  receiver.refused.length = 0;
  const unanswered = await raiseDuring(NO_REPLY);
  await expect.poll(() => receiver.refused.length, PATIENTLY).toBeGreaterThan(0);
  await server.signal("SIGKILL");

  receiver.server.closeAllConnections();
  receiver.setOutage();
  await serverForTest(server.variables);
  const arrived = await receiver.take(20, { ...PATIENTLY, timeout: 90_000 });
  for (const id of [...refused, ...unanswered]) {
    const types = arrived.filter(({ data }) => data.id === id).map(({ type }) => type);
    expect(types).toEqual(["escalation.raised", "escalation.withdrawn"]);
  }
}, 180_000);
