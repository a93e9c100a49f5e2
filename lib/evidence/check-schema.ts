import { Worker } from "node:worker_threads";
import { compareNumbers } from "../platform/json/decimal";
import { stringifyJson } from "../platform/json/stringify";
import { isJsonNumber, type Json, numberText } from "../platform/json/value";

const TIME_LIMIT_MS = 1500;
const MEMORY_LIMIT_MB = 128;

export interface Violation {
  /** A JSON Pointer as a URI fragment. */
  instanceLocation: string;
  keyword: string;
  error: string;
}

// A schema comes from an agent, and a pattern or a loop of references in it can run for ever. So it
// runs in a thread that can be ended. The validator interprets it and has no way to fetch.
// Kept as text because the thread must start from either bundle.
const CHECK = `
  const { parentPort, workerData } = require("node:worker_threads");
  const load = require("node:module").createRequire(workerData.from);
  const { Validator } = load("@cfworker/json-schema");
  const schema = JSON.parse(workerData.schema);
  const validator = new Validator(schema, { draft: schema.$schema ? undefined : "2020-12" });
  parentPort.postMessage(validator.validate(JSON.parse(workerData.value)).errors.slice(0, 100));
`;

function checkInThread(schema: Json, value: Json): Promise<Violation[] | undefined> {
  const worker = new Worker(CHECK, {
    eval: true,
    execArgv: [],
    workerData: {
      from: import.meta.url,
      schema: stringifyJson(schema),
      value: stringifyJson(value),
    },
    resourceLimits: { maxOldGenerationSizeMb: MEMORY_LIMIT_MB },
  });
  return new Promise((resolve) => {
    let timer: NodeJS.Timeout | undefined;
    worker.once("online", () => {
      timer = setTimeout(() => worker.terminate(), TIME_LIMIT_MS);
    });
    worker.once("message", resolve);
    worker.once("error", () => resolve(undefined));
    worker.once("exit", () => {
      clearTimeout(timer);
      resolve(undefined);
    });
  });
}

function numbersIn(value: Json): string[] {
  if (isJsonNumber(value)) return [numberText(value)];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(numbersIn) : [];
}

/** The validator rounds numbers, and would take a 19-digit id for its neighbour in the schema. */
function confusesNumbers(schema: Json, value: Json): boolean {
  const bounds = new Map(numbersIn(schema).map((text) => [Number(text), text]));
  return numbersIn(value).some(
    (text) => compareNumbers(text, bounds.get(Number(text)) ?? text) !== 0,
  );
}

let line: Promise<unknown> = Promise.resolve();

/** What the value breaks, or nothing if the schema cannot be used. One check runs at a time. */
export function checkSchema(schema: Json, value: Json): Promise<Violation[] | undefined> {
  if (confusesNumbers(schema, value)) return Promise.resolve(undefined);
  const check = line.then(() => checkInThread(schema, value));
  line = check.catch(() => undefined);
  return check;
}
