import { parseEmbedded } from "../json/parse";
import {
  isJsonNumber,
  isJsonObject,
  type Json,
  type JsonObject,
  numberText,
  setKey,
} from "../json/value";
import { findEmails, findPhones } from "./detectors/contacts";
import type { Finding } from "./detectors/detector";
import { descend, type PathNode, pathTree, whoHides } from "./hidden-paths";
import { BY_AGENT, BY_ORGANIZATION, HIDDEN_MARKER, maskedMarker } from "./markers";
import { findSecrets, replaceFindings, secretInNumber } from "./secrets";
import type { Vault } from "./vault";

export interface MaskingPolicy {
  hiddenPaths: readonly string[];
  hideEmails: boolean;
  hidePhones: boolean;
}

/** How to treat a value, and by inheritance all below it. */
export interface Treatment {
  /** Secrets are removed for good. Otherwise they are sealed. */
  forGood?: boolean;
  /** The caller's own JSON, in which anything may become a marker. Otherwise only strings do. */
  free?: boolean;
  /** Holdpoint's own words, such as a verdict. */
  keep?: boolean;
  /** Treatments of named fields, looking through lists. */
  fields?: Record<string, Treatment>;
}

// A key is read again for each item in its list, so only its end is used to judge them.
const TELLING_CHARACTERS = 64;

/** Takes out of a document what people may not see. */
export class Masker {
  private readonly roots: PathNode[];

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
  }

  /** `at` is where the value sits in a request, for hidden paths. Without it none applies. */
  mask<Shape>(value: Shape, treatment: Treatment, at?: string[]): Shape {
    const nodes = at ? at.reduce(descend, this.roots) : [];
    return this.walk(value as Json, "", treatment, nodes) as Shape;
  }

  private walk(value: Json, key: string, treatment: Treatment, nodes: PathNode[]): Json {
    if (treatment.keep || value === undefined) return value;
    const isText = typeof value === "string";
    if (isText && this.vault.has(value)) return value;
    const hiddenBy = whoHides(nodes) ?? (isText ? whoHidesPartOf(value, nodes) : undefined);
    if (hiddenBy && (isText || treatment.free)) return this.vault.seal(value, hiddenBy);
    if (isText) return this.maskText(value, key, treatment);
    if (Array.isArray(value)) {
      return value.map((item, index) =>
        this.walk(item, key, treatment, descend(nodes, String(index))),
      );
    }
    if (isJsonObject(value)) return this.maskObject(value, treatment, nodes);
    const what = treatment.free && isJsonNumber(value) && secretInNumber(numberText(value), key);
    return what ? this.marker(value, what, treatment.forGood) : value;
  }

  private maskObject(object: JsonObject, treatment: Treatment, nodes: PathNode[]): JsonObject {
    const { fields, forGood, free } = treatment;
    const masked: JsonObject = {};
    for (const [index, [key, item]] of Object.entries(object).entries()) {
      const own = fields && Object.hasOwn(fields, key) ? fields[key] : undefined;
      let name = this.maskText(key, "", treatment);
      // Two secrets used as keys can leave the same marker.
      if (name !== key && Object.hasOwn(masked, name)) name += ` ${index + 1}`;
      const ending = key.slice(-TELLING_CHARACTERS);
      setKey(masked, name, this.walk(item, ending, { forGood, free, ...own }, descend(nodes, key)));
    }
    return masked;
  }

  private maskText(text: string, key: string, { forGood }: Treatment): string {
    let findings: (Finding & { forGood?: boolean })[] = findSecrets(text, key);
    for (const secret of findings) secret.forGood = forGood;
    if (this.policy.hideEmails) findings = findings.concat(findEmails(text));
    if (this.policy.hidePhones) findings = findings.concat(findPhones(text));
    if (findings.length === 0) return text;
    return replaceFindings(text, findings.concat(this.earlierMarkers(text)), (found, finding) =>
      this.vault.has(found) ? found : this.marker(found, finding.what, finding.forGood),
    );
  }

  /** In an edit. A finding that runs into one must take all of it, or its value would be lost. */
  private earlierMarkers(text: string): Finding[] {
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
      hiddenBy ??= whoHidesBelow(item, descend(nodes, key));
    }
  }
  return hiddenBy;
}

/** Tool results are often JSON in a string. A path that leads into one hides all of it. */
function whoHidesPartOf(text: string, nodes: PathNode[]): string | undefined {
  const embedded = nodes.length > 0 && parseEmbedded(text);
  return embedded ? whoHidesBelow(embedded, nodes) : undefined;
}
