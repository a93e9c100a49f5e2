import type { AgentActor } from "../../access/actor";
import { isProblem } from "../../errors";
import type { Agent, Kind, Organization, Verdict } from "../../generated/prisma/client";
import { parseStored } from "../../json/parse";
import { canonicalJson } from "../../json/stringify";
import { isAlwaysReviewed, isDenied } from "../../policy/capabilities";
import { askOf } from "../../policy/match";
import { decidedState } from "../decide";
import { readAnswer } from "../read-answer";
import type { RaiseRequest } from "../read-request";
import type { AnswerInput } from "../schema/answer";
import type { Reply } from "../schema/escalation";
import type { StoredRequest } from "../schema/request";
import type { Row } from "../store/row";
import { activeRules } from "./active";

export interface Ruling {
  verdict: Verdict;
  reply: Reply;
}

/** Nothing if the answer does not fit, as when its option is not on offer. */
export function rulingOn(
  kind: Kind,
  request: StoredRequest,
  answer: AnswerInput,
): Ruling | undefined {
  try {
    return readAnswer(kind, request, answer);
  } catch (error) {
    if (isProblem(error)) return undefined;
    throw error;
  }
}

/** The same for two rulings that agree. A note counts only where it is the whole reply. */
export function substanceOf({ verdict, reply: { answers, note } }: Ruling): string {
  const choices = answers?.map(({ selected, text }) =>
    selected.length > 0 ? selected.toSorted() : text,
  );
  return canonicalJson([verdict, verdict === "answer" ? (choices ?? note) : null]);
}

/** A person decides on a tool that is denied or always reviewed, and on a call its own agent doubts. */
export function mayApprove(
  organization: Organization,
  agent: Pick<Agent, "capabilities">,
  { action, suggestion }: { action?: { tool: string }; suggestion?: { verdict?: Verdict } },
): boolean {
  const tool = action?.tool ?? "";
  return (
    suggestion?.verdict !== "reject" &&
    !isDenied(agent, tool) &&
    !isAlwaysReviewed(organization, tool)
  );
}

/** Whether standing answers refuse this call, or disagree and so leave it to a person. */
export async function findObjection(
  agent: AgentActor,
  request: RaiseRequest,
): Promise<"refused" | "disputed" | undefined> {
  const rules = await activeRules(agent.organizationId, agent.id);
  const ask = rules.length > 0 && askOf(request);
  const matching = ask ? rules.filter((rule) => rule.matches(ask)) : [];
  const verdicts = new Set(matching.map(({ answer }) => answer?.verdict));
  if (!verdicts.has("reject") && !verdicts.has("return")) return undefined;
  return verdicts.size > 1 ? "disputed" : "refused";
}

/** The draft, decided if the standing answers that match it all agree. */
export async function withStandingAnswer(
  agent: AgentActor,
  request: RaiseRequest,
  draft: Row,
): Promise<Row> {
  const rules = await activeRules(agent.organizationId, agent.id);
  const ask = rules.length > 0 && askOf(request);
  const matching = ask ? rules.filter((rule) => rule.matches(ask)) : [];
  if (matching.length === 0) return draft;

  const masked = parseStored<StoredRequest>(draft.request);
  const rulings = matching.flatMap((rule) => {
    const ruling = rule.answer && rulingOn(draft.kind, masked, rule.answer);
    return ruling ? [{ rule, ...ruling }] : [];
  });
  const [first] = rulings;
  if (!first) return draft;
  const wasAllowed = draft.wasAllowed && rulings.every(({ verdict }) => verdict === "approve");
  if (new Set(rulings.map(substanceOf)).size > 1) return { ...draft, wasAllowed };
  if (first.verdict === "approve" && !mayApprove(agent.organization, agent, request)) return draft;
  const author = {
    type: "rule",
    id: first.rule.id,
    name: `${first.rule.ownerName}'s standing answer`,
  } as const;
  return { ...draft, wasAllowed, ...decidedState(draft, author, first, request.validFor) };
}
