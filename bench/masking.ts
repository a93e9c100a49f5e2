// Scores masking on labelled values and on real calls, and times it. Needs no server.
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { program } from "commander";
import { ANY_MARKER } from "@/lib/evidence/markers";
import { Vault } from "@/lib/evidence/vault";
import { parseJson } from "@/lib/platform/json/parse";
import { stringifyJson } from "@/lib/platform/json/stringify";
import { maskRequest } from "@/lib/raising/mask-request";
import { readRequest } from "@/lib/raising/read-request";
import { makeIban } from "@/tests/support/ibans";
import { bodies } from "./bodies";

const options = program
  .name("npx tsx bench/masking.ts")
  .description("Each file is JSON Lines.")
  .option("--labelled <file>", "{value, secret}, with <S>, <H>, <P> and <B> for random parts")
  .option("--ordinary <files...>", "{raise} or {tool, arguments}: prints whatever is hidden")
  .option("--ibans", "count the valid IBANs that are masked")
  .option("--time", "time ordinary and large requests")
  .parse()
  .opts<{ labelled?: string; ordinary?: string[]; ibans?: true; time?: true }>();

const POLICY = { hiddenPaths: [], hideEmails: false, hidePhones: false };
const FILLINGS = 100;
const IBANS = 20_000;
const MIB = 1024 * 1024;

let draws = 0;
/** The same on every run. */
function drawBytes(length: number): Buffer {
  return createHash("shake256", { outputLength: length }).update(String(draws++)).digest();
}

function drawText(length: number, alphabet: string): string {
  return [...drawBytes(length)].map((byte) => alphabet[byte % alphabet.length]).join("");
}

const DIGITS = "0123456789";
const ALPHANUMERIC = `abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ${DIGITS}`;
const drawToken = (): string => drawText(24, ALPHANUMERIC);

function drawPart(placeholder: string): string {
  if (placeholder === "<S>") return drawToken();
  if (placeholder === "<H>") return drawBytes(16).toString("hex");
  if (placeholder === "<B>") return drawBytes(32).toString("base64");
  return drawText(8, ALPHANUMERIC) + drawText(1, "!#%*_-") + drawText(3, DIGITS);
}

function showRequest(body: string): string {
  return stringifyJson(maskRequest(readRequest(parseJson(body)), POLICY, new Vault()));
}

function showValue(json: string): string {
  return showRequest(`{"action": {"tool": "run", "arguments": {"input": ${json}}}}`);
}

async function readLines(file: string): Promise<string[]> {
  return (await readFile(file, "utf8")).split("\n").filter((line) => line.trim());
}

/** A secret counts as masked when no six characters of it in a row are left. */
function isScoredRight(value: unknown, secret: boolean): boolean {
  const parts: string[] = [];
  const filled = JSON.stringify(value).replace(/<[SHPB]>/g, (placeholder) => {
    parts.push(drawPart(placeholder));
    return parts.at(-1) ?? "";
  });
  const shown = showValue(filled);
  const rest = shown.replace(ANY_MARKER, " ");
  if (!secret) return rest === shown;
  const pieces = parts.flatMap((part) => [...part.slice(5)].map((_, at) => part.slice(at, at + 6)));
  return rest !== shown && !pieces.some((piece) => rest.includes(piece));
}

async function scoreLabelled(file: string): Promise<void> {
  const secrets = { tried: 0, wrong: 0 };
  const ordinary = { tried: 0, wrong: 0 };
  for (const line of await readLines(file)) {
    const { value, secret } = JSON.parse(line) as { value: unknown; secret: boolean };
    const results = Array.from({ length: FILLINGS }, () => isScoredRight(value, secret));
    const wrong = results.filter((isRight) => !isRight).length;
    const tally = secret ? secrets : ordinary;
    tally.tried += FILLINGS;
    tally.wrong += wrong;
    if (wrong > 0) console.log(`  wrong in ${wrong} of ${FILLINGS}: ${line}`);
  }
  console.log(`Secrets masked: ${secrets.tried - secrets.wrong} of ${secrets.tried}`);
  console.log(`Ordinary values masked: ${ordinary.wrong} of ${ordinary.tried}`);
}

async function listHidden(file: string): Promise<void> {
  const lines = await readLines(file);
  let touched = 0;
  for (const [index, line] of lines.entries()) {
    const { raise, tool, arguments: values } = JSON.parse(line);
    const shown = showRequest(JSON.stringify(raise ?? { action: { tool, arguments: values } }));
    const markers = [...shown.matchAll(ANY_MARKER)];
    if (markers.length > 0) touched += 1;
    for (const { index: at } of markers) {
      console.log(`  ${index + 1}: ${shown.slice(Math.max(0, at - 50), at + 60)}`);
    }
  }
  console.log(`${file}: something is hidden in ${touched} of ${lines.length}`);
}

function countMaskedIbans(): void {
  const masked = Array.from({ length: IBANS }, (_, seed) => makeIban(seed)).filter(
    (iban) => !showValue(`"Pay ${iban} today"`).includes(iban),
  );
  console.log(`IBANs masked: ${masked.length} of ${IBANS}`);
}

/** The quickest of five rounds, in milliseconds a request. */
function timeMasking(texts: string[]): number {
  const requests = texts.map((text) => readRequest(parseJson(text)));
  const rounds = Array.from({ length: 5 }, () => {
    const started = performance.now();
    for (const request of requests) maskRequest(request, POLICY, new Vault());
    return (performance.now() - started) / requests.length;
  });
  return Math.min(...rounds);
}

function fill<Item>(bytes: number, makeItem: () => Item): Item[] {
  return Array.from({ length: bytes / (JSON.stringify(makeItem()).length + 1) }, makeItem);
}

const LARGE_ARGUMENTS: Record<string, (bytes: number) => unknown> = {
  prose: (bytes) => "The parcel was late, and the customer asked twice. ".repeat(bytes / 51),
  "secrets in one text": (bytes) => fill(bytes, () => `API_KEY=${drawToken()}`).join(" && "),
  "secrets in fields, each with a copy": (bytes) =>
    fill(bytes, () => {
      const password = drawToken();
      return { password, log: `sent ${password}` };
    }),
};

function printTimes(): void {
  const ordinary = bodies.map(String);
  const withSecret = ordinary.map((body) => body.replace('"goal":"', `$&token=${drawToken()} `));
  console.log(`2 KiB, ordinary: ${timeMasking(ordinary).toFixed(3)} ms`);
  console.log(`2 KiB, one secret: ${timeMasking(withSecret).toFixed(3)} ms`);
  for (const [name, makeArguments] of Object.entries(LARGE_ARGUMENTS)) {
    const times = [MIB / 4, MIB / 2, MIB].map((bytes) => {
      const action = { tool: "run", arguments: { input: makeArguments(bytes) } };
      return timeMasking([JSON.stringify({ action })]).toFixed(0);
    });
    console.log(`256 KiB, 512 KiB and 1 MiB of ${name}: ${times.join(", ")} ms`);
  }
}

if (Object.keys(options).length === 0) program.help({ error: true });
if (options.labelled) await scoreLabelled(options.labelled);
for (const file of options.ordinary ?? []) await listHidden(file);
if (options.ibans) countMaskedIbans();
if (options.time) printTimes();
