import { DBOS } from "@dbos-inc/dbos-sdk";
import { serve, wake } from "./serve";

const DAY_SECONDS = 86_400;
/** Its default. Pools of 5, 20 and 40 are no faster on two cores. */
const POOL_SIZE = 10;

// DBOS stores the request as the workflow's input.
async function escalate(_request: unknown): Promise<void> {
  // NOTIFY wakes this, so the fallback poll, which would only add load, is put out of reach.
  const options = { timeoutSeconds: DAY_SECONDS, pollingIntervalMs: DAY_SECONDS * 1000 };
  const answer = await DBOS.recv("answer", options);
  // The answer is durable by now: the waiter need not also wait for the workflow's last write.
  wake(String(DBOS.workflowID), answer);
}

const escalation = DBOS.registerWorkflow(escalate);

DBOS.setConfig({
  name: "bench",
  systemDatabaseUrl: process.env.DATABASE_URL,
  systemDatabasePoolSize: POOL_SIZE,
  systemDatabasePollingConcurrency: 0,
  useListenNotify: true,
  tracingEnabled: false,
  enableOTLP: false,
  logLevel: "error",
});
await DBOS.launch();

serve({
  raise: async (request) => (await DBOS.startWorkflow(escalation)(request)).workflowID,
  answer: (id, answer) => DBOS.send(id, answer, "answer"),
});
