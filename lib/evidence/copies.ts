import { parseEmbedded } from "../platform/json/parse";
import { isJsonNumber, isJsonObject, type Json, numberText } from "../platform/json/value";
import { isAmount, isPath, looksLikePassword, looksRandom } from "./detectors/appearance";
import { isCardNumber } from "./detectors/cards";
import { holdsCommand } from "./detectors/commands";
import type { DetectedSecret } from "./detectors/detector";
import { isIban } from "./detectors/ibans";
import { AS_COPY, isHiddenOnRequest } from "./markers";
import { PhraseFinder } from "./phrase-finder";
import type { Vault } from "./vault";

interface Original {
  what: string;
  /** Surely a credential, so that a copy in the evidence may go for good. */
  isCredential: boolean;
  /** Unlikely to be in a call by chance. */
  isDistinctive: boolean;
}

export type Copy = DetectedSecret & Original;

const COMMON_WORD =
  /^(true|false|null|none|yes|the|and|not|n\/a|unknown|default|password|secret|token|admin|root|user|guest|test|example|postgres|mysql|redis)$/i;
const LONG_NUMBER = /^\d{9,}$/;

function isWorthFinding(text: string, shortest: number): boolean {
  if (text.length < shortest || COMMON_WORD.test(text) || !/[\p{L}\p{N}]/u.test(text)) return false;
  return text.length > 3 || /\D/.test(text);
}

function listLeaves(value: Json): string[] {
  if (typeof value === "string") return [value];
  if (isJsonNumber(value)) return [numberText(value)];
  return Array.isArray(value) || isJsonObject(value)
    ? Object.values(value).flatMap(listLeaves)
    : [];
}

/** An amount, an account, a path, a host or a command's words. */
function mayBeUnderReview(text: string): boolean {
  if (LONG_NUMBER.test(text)) return false;
  return (
    isAmount(text) ||
    isIban(text) ||
    isPath(text) ||
    /^[\d.]+$|^[a-z\s_./-]+$|^[a-z]+([._-][a-z\d]+)+$|^[A-Z]+$/.test(text)
  );
}

/** A number, an address or a name in code, which is no secret just for being called one. */
function mayBePlanted(text: string): boolean {
  return (
    !looksRandom(text) &&
    /^\d+$|^[A-Za-z_]+$|^HEAD[~^]|^[^@]+@[a-z\d.-]+\.[a-z]{2,}$|^[a-z\d.-]+\.[a-z]{2,}([:/]|$)/.test(
      text,
    )
  );
}

/** The values hidden so far in one escalation, and where else they appear. */
export class Copies {
  private readonly distinctive = new PhraseFinder<Original>();
  private readonly plain = new PhraseFinder<Original>();
  private readonly known = new Set<string>();
  private readonly spellings = new Set<string>();

  constructor(vault: Vault) {
    for (const { value, what } of vault.list()) this.remember(value, what, true);
  }

  get size(): number {
    return this.known.size;
  }

  /** `isCertain` is for a secret that no quoted text can have planted, such as a whole argument. */
  remember(value: Json, what: string, isCertain = false): void {
    if (what.endsWith(AS_COPY)) return;
    if (isHiddenOnRequest(what)) this.rememberRequested(value, what + AS_COPY);
    else for (const text of listLeaves(value)) this.rememberSecret(text, what, isCertain);
  }

  /** In a call, only distinctive values count, so that what is being approved stays readable. */
  find(text: string, isInCall = false): Copy[] {
    const found = this.distinctive.find(text);
    if (!isInCall) return found.concat(this.plain.find(text));
    return found.filter(
      ({ start, end, isCredential }) => !isCredential || this.isExact(text.slice(start, end)),
    );
  }

  /** Otherwise `password=rM-rf/srv` would hide `rm -rf /srv`. A long token is found in stretches. */
  private isExact(copy: string): boolean {
    return this.spellings.has(copy) || (looksRandom(copy) && !holdsCommand(copy));
  }

  private rememberRequested(value: Json, what: string): void {
    const document = (typeof value === "string" && parseEmbedded(value)) || value;
    const isWhole = typeof document === "string";
    for (const text of listLeaves(document)) {
      if (!isWorthFinding(text, isWhole ? 3 : 4)) continue;
      const isDistinctive = isWhole ? !/^[\d.,]{0,5}$/.test(text) : !mayBeUnderReview(text);
      this.add(text, { what, isCredential: false, isDistinctive });
    }
  }

  /** Anyone whose words reach the evidence can write "password:" before what they want hidden. */
  private rememberSecret(text: string, what: string, isCertain = false): void {
    if (!isWorthFinding(text, 6) || isAmount(text) || isIban(text) || isPath(text)) return;
    const isCredential = looksLikePassword(text) || LONG_NUMBER.test(text);
    const isTrusted = isCertain || isCardNumber(text, "") || !mayBePlanted(text);
    const isDistinctive = isCredential && isTrusted && !holdsCommand(text);
    this.add(text, { what, isCredential, isDistinctive });
    // A cookie's value is repeated without its name.
    for (const part of text.match(/(?<==)[^=;]+/g)?.filter(looksRandom) ?? [])
      this.rememberSecret(part, what);
  }

  private add(text: string, original: Original): void {
    const identity = `${original.isDistinctive} ${text}`;
    if (this.known.has(identity)) return;
    this.known.add(identity);
    const finder = original.isDistinctive ? this.distinctive : this.plain;
    finder.add(text, original);
    this.spellings.add(text);
    if (/^[\w.-]+$/.test(text)) return;
    const encoded = encodeURIComponent(text.toWellFormed());
    const spellings = [JSON.stringify(text).slice(1, -1), encoded, encoded.replaceAll("%20", "+")];
    for (const spelling of new Set(spellings)) {
      if (spelling !== text) finder.add(spelling, original);
      this.spellings.add(spelling);
    }
  }
}
