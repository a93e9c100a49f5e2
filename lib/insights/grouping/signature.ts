import type { StoredRequest } from "../../escalations/schema/request";
import { ANY_MARKER } from "../../evidence/markers";
import type { Escalation } from "../../generated/prisma/client";
import { keyedHash } from "../../keyring";
import { soleWording } from "../../policy/match";
import { shorten, squeeze, storable } from "../../text";
import type { Phrase } from "../meaning/protocol";

const KEPT_LENGTH = 2000;

const WORD = /[a-z0-9]+(?:[-_./:,@+][a-z0-9]+)*/g;
const MONTH =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
// Only beside a number, since "may" and "march" are words too.
const DATE = new RegExp(
  `(?:\\b(?:mon|tues|wednes|thurs|fri|satur|sun)day,? )?(?:\\b${MONTH}\\.? #|# (?:of )?${MONTH}\\b(?! i\\b))`,
  "g",
);

/** The wording without what changes from one time of asking to the next. */
export function maskParticulars(text: string): string {
  return squeeze(text)
    .replace(ANY_MARKER, "#")
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(WORD, (word) => (/[\d@]/.test(word) ? "#" : word))
    .replace(/\p{Nd}+/gu, "#")
    .replace(DATE, "#")
    .replace(/#(?: ?[ap]m\b)/g, "#")
    .replace(/#(?:,? ?#)+/g, "#");
}

export interface Signature extends Phrase {
  signature: string;
  /** The shape of the ask. Only questions and blockers have one, and are compared by meaning. */
  family: string | null;
  /** As it was asked, for people and for drafting a standing answer. */
  example: string;
  /** Whether a standing answer can be written for `example`. */
  answerable: boolean;
}

type Signed = Pick<Escalation, "kind" | "title" | "agentId" | "subjectHash" | "restrictedTo">;

function phraseOf({ kind, title }: Signed, { summary, questions = [] }: StoredRequest): Phrase {
  const lead = kind === "blocker" ? [title, summary ?? ""] : [];
  const text = maskParticulars([...lead, ...questions.map(({ question }) => question)].join(" "));
  const options = questions
    .map((question) =>
      question.options
        ?.map(({ label }) => maskParticulars(label))
        .sort()
        .join(", "),
    )
    .filter(Boolean)
    .join("; ");
  return { text, options };
}

/** What makes two escalations exactly the same decision. `request` is the masked one. */
export function signatureOf(escalation: Signed, request: StoredRequest): Signature {
  // Restricted ones group apart, so that a group gives none of them away.
  const { kind, title, agentId, subjectHash, restrictedTo } = escalation;
  if (kind !== "question" && kind !== "blocker") {
    const signature = keyedHash(
      JSON.stringify([kind, subjectHash, kind === "alert" && agentId, restrictedTo]),
    );
    return { signature, family: null, text: "", options: "", example: title, answerable: false };
  }
  const { text, options } = phraseOf(escalation, request);
  const family = `${kind} ${request.questions?.length ?? 0} ${options ? "choice" : "open"} ${restrictedTo}`;
  const wording = soleWording({ ...request, kind });
  const answerable = wording !== undefined && wording.length <= KEPT_LENGTH;
  const unpunctuated = text.replace(/[.,!?;:？。 ]/g, "");
  return {
    signature: keyedHash(JSON.stringify([family, unpunctuated, options])),
    family,
    text: storable(shorten(text, KEPT_LENGTH)),
    options: storable(shorten(options, KEPT_LENGTH)),
    example: answerable ? storable(squeeze(wording)) : title,
    answerable,
  };
}
