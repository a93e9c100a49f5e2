import { createHash } from "node:crypto";
import { Masker } from "@/lib/evidence/masker";
import { Vault } from "@/lib/evidence/vault";

// Built from parts, so that no scanner takes this file for a leak.

/** Letters and digits that look random and are the same on every run. */
export function noise(seed: string, length: number): string {
  const bytes = createHash("shake256", { outputLength: 2 * length }).update(seed);
  return `${bytes
    .digest("base64")
    .replace(/\W/g, "")
    .slice(0, length - 1)}7`;
}

export interface FakeSecret {
  name: string;
  /** As it would be written, with whatever gives it away. */
  text: string;
  /** The part that nobody may see. */
  core: string;
}

function fake(name: string, before: string[], core: string, after = ""): FakeSecret {
  return { name, text: before.join("") + core + after, core };
}

const PEM_LABEL = ["RSA", "PRIVATE", "KEY-----"].join(" ");

export const GITHUB_TOKEN = fake("GitHub token", ["gh", "p_"], noise("github", 36));

export const FAKE_SECRETS = [
  GITHUB_TOKEN,
  fake("fine-grained GitHub token", ["github", "_pat_"], noise("fine", 82)),
  fake("AWS key id", ["AK", "IA"], noise("aws", 16).toUpperCase()),
  fake("GitLab token", ["gl", "pat-"], noise("gitlab", 20)),
  fake("npm token", ["np", "m_"], noise("npm", 36)),
  fake("Slack token", ["xo", "xb-1234-"], noise("slack", 24)),
  fake("Slack app token", ["xa", "pp-1-"], noise("app", 24)),
  fake("Slack webhook", ["https://hooks.", "slack.com/services/T01/B02/"], noise("hook", 24)),
  fake("Stripe key", ["sk", "_live_"], noise("stripe", 24)),
  fake("OpenAI key", ["sk", "-", noise("open", 20), "T3Bl", "bkFJ"], noise("ai", 20)),
  fake("Anthropic key", ["sk", "-ant-api03-"], noise("anthropic", 40)),
  fake("Google API key", ["AI", "za"], noise("google", 35)),
  fake("webhook secret", ["wh", "sec_"], noise("webhook", 32)),
  fake("Holdpoint key", ["hp", "_agent_"], noise("holdpoint", 48)),
  fake("JWT", ["ey", noise("head", 18), ".ey", noise("claims", 30), "."], noise("signature", 43)),
  fake(
    "private key",
    ["-----BEGIN ", PEM_LABEL, "\n"],
    noise("pem", 64),
    `\n-----END ${PEM_LABEL}`,
  ),
  fake("password in a URL", ["postgres://app:"], noise("url", 14), "@db.example/shop"),
  fake("assigned password", ["DB_PASS", "WORD="], noise("assigned", 14)),
  fake("bearer header", ["Authorization: ", "Bearer "], noise("bearer", 24)),
  fake("card number", [], "4242".repeat(4)),
];

/** As evidence is masked. */
export function mask<Shape>(value: Shape, policy = {}): Shape {
  const masker = new Masker(new Vault(), {
    hiddenPaths: [],
    hideEmails: false,
    hidePhones: false,
    ...policy,
  });
  return masker.mask(value, { forGood: true, free: true });
}
