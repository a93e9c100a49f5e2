import { parseEmbedded } from "../platform/json/parse";
import {
  isJsonNumber,
  isJsonObject,
  type Json,
  type JsonObject,
  numberText,
  type RawJson,
  setKey,
} from "../platform/json/value";
import { Copies } from "./copies";
import { findEmails, findPhones } from "./detectors/contacts";
import type { DetectedSecret } from "./detectors/detector";
import { nameOfField, nameOfItem } from "./field-names";
import { descendPathTree, type PathNode, pathTree, whoHides } from "./hidden-paths";
import { BY_AGENT, BY_ORGANIZATION, HIDDEN_MARKER, maskedMarker } from "./markers";
import { findSecrets, replaceSecrets, secretInNumber } from "./secrets";
import type { Vault } from "./vault";

export interface MaskingPolicy {
  hiddenPaths: readonly string[];
  hideEmails: boolean;
  hidePhones: boolean;
}

/** How to treat a value, and by inheritance all below it. */
export interface MaskingOptions {
  /** Secrets are removed for good. Otherwise they are sealed. */
  forGood?: boolean;
  /** The caller's own JSON, in which anything may become a marker. Otherwise only strings do. */
  free?: boolean;
  /** Part of what is being approved, where only a distinctive value counts as a copy. */
  isCall?: boolean;
  /** Its key says nothing of what it holds. */
  unnamed?: boolean;
  /** Holdpoint's own words, such as a verdict. */
  keep?: boolean;
  /** Treatments of named fields, looking through lists. */
  fields?: Record<string, MaskingOptions>;
}

/** `at` is where the value sits in a request, for hidden paths. Without it none applies. */
export type MaskPart = <Shape>(value: Shape, treatment: MaskingOptions, at?: string[]) => Shape;

const LONGEST_SEARCHED_TWICE = 16;

type Hidden = DetectedSecret & { forGood?: boolean };

/** Takes out of a document what people may not see, and every copy of what its vault holds. */
export class Masker {
  private readonly roots: PathNode[];
  private readonly copies: Copies;
  private readonly searched = new Map<string, { name: string; secrets: DetectedSecret[] }>();
  private hidesCopies = false;

  constructor(
    private readonly vault: Vault,
    private readonly policy: MaskingPolicy,
    sensitive: readonly string[] = [],
    sensitiveLabel = BY_AGENT,
  ) {
    this.roots = [
      ...pathTree(sensitive, sensitiveLabel),
      ...pathTree(policy.hiddenPaths, BY_ORGANIZATION),
    ];
    this.copies = new Copies(vault);
  }

  mask<Shape>(value: Shape, treatment: MaskingOptions, at?: string[]): Shape {
    return this.maskParts((maskPart) => maskPart(value, treatment, at));
  }

  /** A copy can come before its original, so `build` runs again if anything was hidden. */
  maskParts<Result>(build: (maskPart: MaskPart) => Result): Result {
    const maskPart: MaskPart = (value, treatment, at) => {
      const nodes = at ? at.reduce(descendPathTree, this.roots) : [];
      return this.walk(value as Json, "", treatment, nodes) as typeof value;
    };
    this.hidesCopies = false;
    const masked = build(maskPart);
    if (this.copies.size === 0) return masked;
    this.hidesCopies = true;
    return build(maskPart);
  }

  private walk(value: Json, name: string, treatment: MaskingOptions, nodes: PathNode[]): Json {
    if (treatment.keep || value === undefined) return value;
    const isText = typeof value === "string";
    if (isText && this.vault.has(value)) return value;
    const hiddenBy = whoHides(nodes) ?? (isText ? whoHidesPartOf(value, nodes) : undefined);
    if (hiddenBy && (isText || treatment.free)) {
      if (!this.hidesCopies) this.copies.remember(value, hiddenBy);
      return this.vault.seal(value, hiddenBy);
    }
    if (isText) return this.maskText(value, name, treatment, this.findCopies(value, treatment));
    if (Array.isArray(value)) {
      return value.map((item, index) =>
        this.walk(
          item,
          nameOfItem(value, index, name),
          treatment,
          descendPathTree(nodes, String(index)),
        ),
      );
    }
    if (isJsonObject(value)) return this.maskObject(value, name, treatment, nodes);
    return treatment.free && isJsonNumber(value) ? this.maskNumber(value, name, treatment) : value;
  }

  private maskObject(
    object: JsonObject,
    name: string,
    treatment: MaskingOptions,
    nodes: PathNode[],
  ): JsonObject {
    const { fields, forGood, free, isCall } = treatment;
    const masked: JsonObject = {};
    for (const [index, [key, item]] of Object.entries(object).entries()) {
      const own = fields && Object.hasOwn(fields, key) ? fields[key] : undefined;
      // Keys are plain words, and those of the request itself must stay as they are.
      const copies = free ? this.findCopies(key, { forGood, isCall: true }) : [];
      let shownKey = this.maskText(key, "", treatment, copies);
      // Two secrets used as keys can leave the same marker.
      if (shownKey !== key && Object.hasOwn(masked, shownKey)) shownKey += ` ${index + 1}`;
      const itemName = own?.unnamed ? "" : nameOfField(object, key, name);
      setKey(
        masked,
        shownKey,
        this.walk(item, itemName, { forGood, free, isCall, ...own }, descendPathTree(nodes, key)),
      );
    }
    return masked;
  }

  private maskNumber(value: number | RawJson, name: string, treatment: MaskingOptions): Json {
    const digits = numberText(value);
    const what = secretInNumber(digits, name);
    if (what) {
      this.copies.remember(value, what, treatment.isCall);
      return this.marker(value, what, treatment.forGood);
    }
    const copy = this.findCopies(digits, treatment).find(
      ({ start, end }) => end - start === digits.length,
    );
    return copy ? this.marker(value, copy.what, copy.forGood) : value;
  }

  private maskText(
    text: string,
    name: string,
    { forGood, isCall }: MaskingOptions,
    copies: Hidden[],
  ): string {
    let findings: Hidden[] = this.findSecretsOnce(text, name);
    for (const { start, end, what } of this.hidesCopies ? [] : findings) {
      this.copies.remember(text.slice(start, end), what, isCall && end - start === text.length);
    }
    // The second walk's result is the one that is kept.
    if (!this.hidesCopies && this.copies.size > 0) return text;
    for (const secret of findings) secret.forGood = forGood;
    if (this.policy.hideEmails) findings = findings.concat(findEmails(text));
    if (this.policy.hidePhones) findings = findings.concat(findPhones(text));
    if (findings.length + copies.length === 0) return text;
    return replaceSecrets(
      text,
      findings.concat(copies, this.earlierMarkers(text)),
      (found, finding) =>
        this.vault.has(found) ? found : this.marker(found, finding.what, finding.forGood),
    );
  }

  private findSecretsOnce(text: string, name: string): DetectedSecret[] {
    const isLong = text.length > LONGEST_SEARCHED_TWICE;
    const earlier = isLong ? this.searched.get(text) : undefined;
    if (earlier?.name === name) return earlier.secrets;
    const secrets = findSecrets(text, name);
    if (isLong) this.searched.set(text, { name, secrets });
    return secrets;
  }

  private findCopies(text: string, { forGood, isCall }: MaskingOptions): Hidden[] {
    if (!this.hidesCopies) return [];
    return this.copies.find(text, isCall).map(({ start, end, what, isCredential }) => ({
      start,
      end,
      what,
      forGood: forGood && isCredential,
    }));
  }

  /** In an edit. A finding that runs into one must take all of it, or its value would be lost. */
  private earlierMarkers(text: string): DetectedSecret[] {
    return [...text.matchAll(HIDDEN_MARKER)]
      .filter(([marker]) => this.vault.has(marker))
      .map(({ 0: marker, 1: what = "", index }) => ({
        start: index,
        end: index + marker.length,
        what,
      }));
  }

  private marker(value: Json, what: string, forGood?: boolean): string {
    return forGood ? maskedMarker(what) : this.vault.seal(value, what);
  }
}

function whoHidesBelow(value: Json, nodes: PathNode[]): string | undefined {
  if (nodes.length === 0) return undefined;
  let hiddenBy = whoHides(nodes);
  if (Array.isArray(value) || isJsonObject(value)) {
    for (const [key, item] of Object.entries(value)) {
      hiddenBy ??= whoHidesBelow(item, descendPathTree(nodes, key));
    }
  }
  return hiddenBy;
}

/** Tool results are often JSON in a string. A path that leads into one hides all of it. */
function whoHidesPartOf(text: string, nodes: PathNode[]): string | undefined {
  const embedded = nodes.length > 0 && parseEmbedded(text);
  return embedded ? whoHidesBelow(embedded, nodes) : undefined;
}
