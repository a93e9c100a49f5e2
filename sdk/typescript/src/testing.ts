import { createHash, randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Escalation, GateRequest, RaiseRequest, ResultRequest } from "./api-types.js";
import { answersFrom, type Choice, questionsOf, wordsOf } from "./ask.js";
import { messageOf } from "./errors.js";
import { finalArguments, rulingOn } from "./gate.js";
import { Holdpoint } from "./holdpoint.js";
import { parseJson, stringifyJson } from "./json.js";
import { identityOf } from "./keys.js";

/** What a person would answer, such as `{verdict: "approve"}` or `{answers: [{selected: ["EU"]}]}`. */
export interface ScriptedAnswer {
  verdict?: NonNullable<Escalation["decision"]>["verdict"];
  answers?: Choice[];
  arguments?: unknown;
  note?: string;
}
export type Script = (request: RaiseRequest) => ScriptedAnswer | Promise<ScriptedAnswer>;

const IDLE_MS = 10;

function reply(body: unknown, status = 200): Response {
  const type = status === 200 ? "application/json" : "application/problem+json";
  return new Response(stringifyJson(body), { status, headers: { "content-type": type } });
}

function refusal(code: string, detail: string, escalation?: Escalation): Response {
  return reply({ code, detail, escalation }, 409);
}

function askOf({ questions, action, title }: RaiseRequest | Escalation): unknown[] {
  return [title, questions, action?.tool, action?.arguments, action?.context];
}

/** The request as the server would store it, with the key that it would derive. */
function tidy({ derivedKey, holder, checkOnly, ...request }: GateRequest): RaiseRequest {
  const identity = createHash("sha256")
    .update(identityOf(request, false))
    .digest("hex")
    .slice(0, 12);
  const key = derivedKey ? `${derivedKey.prefix}/${identity}-${derivedKey.number}` : request.key;
  const questions = questionsOf(request);
  return { ...request, key, ...(questions && { questions }) };
}

function decide(request: RaiseRequest, answer: ScriptedAnswer): Escalation {
  const { questions, action, alert } = request;
  const { verdict = "answer", note = null } = answer;
  if (verdict === "edit" && action?.editable === false) throw new Error("It cannot be edited.");
  const answers =
    questions && verdict === "answer" ? answersFrom(questions, answer.answers ?? []) : null;
  const at = new Date().toISOString();
  const by = { type: "user", name: "Script" };
  const words = [`Script decided: ${verdict}.`, ...(answers ?? []).map(wordsOf), note];
  return {
    kind: action ? "approval" : alert ? "alert" : questions ? "question" : "blocker",
    ...request,
    id: randomUUID(),
    status: "decided",
    closedAt: at,
    acknowledgedAt: null,
    redeemedAt: null,
    result: null,
    decision: { verdict, answers, arguments: answer.arguments ?? null, note, by, at },
    message: words.filter(Boolean).join("\n"),
  } as Escalation;
}

/**
 * A client whose escalations the script answers at once, in memory. Every gated call needs its
 * approval. It keeps keys and redeems once, but has none of the server's validation or policy.
 */
export function scriptedHoldpoint(script: Script, { guidance = "" } = {}) {
  const escalations: Escalation[] = [];
  const holders = new Map<Escalation, string>();

  async function raise(body: unknown, wrap: (escalation: Escalation) => unknown) {
    const request = tidy(body as GateRequest);
    const earlier = escalations.find(({ key }) => key && key === request.key);
    if (earlier && !request.supersedes) {
      if (isDeepStrictEqual(askOf(earlier), askOf(request))) return reply(wrap(earlier));
      return refusal("key_conflict", "This key already names another ask.", earlier);
    }
    const escalation = decide(request, await script(request));
    escalations.push(escalation);
    return reply(wrap(escalation));
  }

  function change(escalation: Escalation, verb: string | undefined, body: unknown): Response {
    const at = new Date().toISOString();
    if (verb === "withdraw") return refusal("already_closed", "It is decided.", escalation);
    if (verb === "redeem") {
      const { holder } = body as { holder: string };
      const isRepeat = holders.get(escalation) === holder && !escalation.result;
      if (!isRepeat && rulingOn(escalation).status !== "go") {
        return refusal("already_redeemed", "There is no approval to take.", escalation);
      }
      holders.set(escalation, holder);
      escalation.redeemedAt ??= at;
      return reply({ tool: escalation.action?.tool, arguments: finalArguments(escalation) });
    }
    if (verb === "ack") escalation.acknowledgedAt = at;
    if (verb === "result") escalation.result = { detail: null, ...(body as ResultRequest), at };
    return reply(escalation);
  }

  async function serve(url: URL, body: unknown): Promise<Response> {
    const [resource, id, verb] = url.pathname.split("/").slice(3);
    const run = url.searchParams.get("run");
    const isInRun = (one: Escalation) => !run || one.run?.id === run;
    if (resource === "guidance") return reply({ items: [], text: guidance });
    if (resource === "runs") return reply({ result: "allow", message: "", escalation: null });
    if (resource === "gate") {
      return raise(body, (escalation) => ({ result: "escalated", escalation }));
    }
    if (resource === "outcomes") {
      const items = escalations.filter((one) => !one.acknowledgedAt && isInRun(one));
      if (items.length === 0) await new Promise((resolve) => setTimeout(resolve, IDLE_MS));
      return reply({ items, next: null });
    }
    if (url.searchParams.get("view") === "outcome_unknown") {
      const items = escalations.filter((one) => one.redeemedAt && !one.result && isInRun(one));
      return reply({ items, next: null });
    }
    if (!id) return body ? raise(body, (one) => one) : reply({ items: [], next: null });
    const escalation = escalations.find((one) => one.id === id);
    return escalation ? change(escalation, verb, body) : refusal("not_found", `There is no ${id}.`);
  }

  const holdpoint = new Holdpoint({
    url: "http://scripted.invalid",
    key: "scripted",
    fetch: (url, request) =>
      serve(url as URL, request?.body && parseJson(String(request.body))).catch((error) =>
        refusal("invalid_input", `The script failed: ${messageOf(error)}`),
      ),
  });
  return Object.assign(holdpoint, { escalations });
}
