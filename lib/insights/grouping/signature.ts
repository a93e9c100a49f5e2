import { type Ask, type AskedQuestion, askOf } from "../../escalations/ask";
import type { StoredRequest } from "../../escalations/schema/request";
import type { Escalation } from "../../generated/prisma/client";
import { canonicalJson } from "../../platform/json/stringify";
import { keyedHash } from "../../platform/keyring";
import { collapseWhitespace, shorten, toStorableText } from "../../platform/text";
import { ownTitle, soleWording } from "../../standing-answers/match";
import type { Phrase } from "../meaning/protocol";
import { LONGEST_MASKED, maskParticulars, maskValue } from "./particulars";

const KEPT_LENGTH = 2000;
const LONGEST_CHECKED = 300;
const NON_LATIN_LETTER = /[^\P{L}\p{Script=Latin}]/u;

export interface Signature extends Phrase {
  signature: string;
  /** The shape of the ask. Only questions and blockers have one, and are compared by meaning. */
  family: string | null;
  /** A hash of all in the ask but its text: headers, options, the call and unknown fields. */
  details: string;
  /** Whether the entailment model can be trusted with it: one short line, in a script that it reads. */
  checkable: boolean;
  /** As it was asked, for people and for drafting a standing answer. */
  example: string;
  /** Whether a standing answer can be written for `example`. */
  answerable: boolean;
}

type Signed = Pick<Escalation, "kind" | "title" | "agentId" | "subjectHash" | "restrictedTo">;

/** The ask's own words. A blocker's title is often generic, so its summary counts too. */
function listLines(ask: Ask, summary?: string): string[] {
  const wordings = ask.questions?.map(({ question }) => question) ?? [ask.title ?? ""];
  const lines = [ownTitle(ask), ...wordings, (ask.kind === "blocker" && summary) || ""];
  return [...new Set(lines.map(maskParticulars))].filter(Boolean);
}

function listLabels(questions: AskedQuestion[]): string {
  const labels = questions.map(({ options = [] }) =>
    options.map(({ label }) => maskParticulars(label)).sort(),
  );
  return labels.flatMap((ofOne) => ofOne.join(", ") || []).join("; ");
}

function hashDetails({ questions = [], action, alert, unknownFields = {} }: Ask): string {
  const unmasked = canonicalJson({ questions, action, alert, unknownFields });
  if (unmasked.length > LONGEST_MASKED) return keyedHash(unmasked);
  const choices = questions.map(({ header = "", multiSelect, options = [] }) => {
    const offered = options.map(({ label, description = "", preview = "", value = null }) =>
      canonicalJson(maskValue([label, description, preview, value])),
    );
    return [maskParticulars(header), multiSelect ?? false, offered.sort()];
  });
  // Where and as whom a call runs is no particular.
  const call = action && { ...action, arguments: maskValue(action.arguments) };
  return keyedHash(canonicalJson({ choices, call, alert, unknown: maskValue(unknownFields) }));
}

/** What makes two escalations exactly the same decision. `request` is the masked one. */
export function signatureOf(escalation: Signed, request: StoredRequest): Signature {
  // Restricted ones group apart, so that a group gives none of them away.
  const { kind, title, agentId, subjectHash, restrictedTo } = escalation;
  if (kind !== "question" && kind !== "blocker") {
    // The subject is the ask's call with its context, or its check, with hidden values included.
    const signature = keyedHash(
      JSON.stringify([kind, subjectHash, kind === "alert" && agentId, restrictedTo]),
    );
    const wordless = { family: null, text: "", options: "", details: "", checkable: false };
    return { signature, ...wordless, example: title, answerable: false };
  }
  const ask = askOf({ ...request, kind });
  const { questions = [] } = ask;
  const lines = listLines(ask, request.summary);
  const [text, options, details] = [lines.join(" "), listLabels(questions), hashDetails(ask)];
  const family = `${kind} ${questions.length} ${options ? "choice" : "open"} ${restrictedTo}`;
  const wording = soleWording(ask);
  const answerable = wording !== undefined && wording.length <= KEPT_LENGTH;
  const unpunctuated = lines.map((line) => line.replace(/[.,!?;:？。 ]/g, ""));
  return {
    signature: keyedHash(JSON.stringify([family, unpunctuated, details])),
    family,
    details,
    checkable: lines.length === 1 && text.length <= LONGEST_CHECKED && !NON_LATIN_LETTER.test(text),
    text: toStorableText(shorten(text, KEPT_LENGTH)),
    options: toStorableText(shorten(options, KEPT_LENGTH)),
    example: answerable ? toStorableText(collapseWhitespace(wording)) : title,
    answerable,
  };
}
