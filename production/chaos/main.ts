import { randomUUID } from "node:crypto";
import { parseArgs } from "node:util";
import { runChaos } from "./run";

const { values } = parseArgs({
  options: {
    escalations: { type: "string", default: "20000" },
    seed: { type: "string", default: randomUUID().slice(0, 8) },
  },
});
if (!/^\d+$/.test(values.escalations)) throw new Error("--escalations takes a whole number.");

console.log(`Seed ${values.seed}`);
const outcome = await runChaos(Number(values.escalations), values.seed, console.error);
console.log(outcome);
process.exit(Object.values(outcome.faults).some(Boolean) ? 1 : 0);
