import { looksRandom } from "./appearance";
import { type Detector, notAfter } from "./detector";

// Credentials that can be told by their own shape. Secretlint's rules know more vendors, but match
// only at an exact length. These also match a token that was cut short or has grown.

function token(what: string, prefix: string, rest: string): Detector {
  const pattern = new RegExp(`${notAfter("A-Za-z0-9")}(?:${prefix})(?:${rest})`, "g");
  return { what, hint: prefix, pattern };
}

const LINE_BREAK = String.raw`(?:\s|\\{1,4}[nr]){1,64}`;
const KEY_LABEL = "[A-Z0-9 ]{0,40}PRIVATE KEY(?: BLOCK)?-----";
const KEY_END = `(?:${LINE_BREAK})?-----END ${KEY_LABEL}`;
// Only what a key is made of, so that a command cannot hide between the two labels.
const NOT_A_COMMAND = "(?![a-z/]{5,256}(?![A-Za-z0-9+/=]))";
const KEY_LINE = [
  String.raw`(?:Proc-Type|DEK-Info): [\w,-]{1,80}`,
  "[A-Za-z0-9+/=]{16,}",
  `[A-Za-z0-9+/=]{1,15}(?=(?:${LINE_BREAK}=[A-Za-z0-9+/]{4})?${KEY_END})`,
].join("|");

export const TOKENS: Detector[] = [
  {
    what: "private key",
    hint: "-----BEGIN ",
    pattern: new RegExp(
      `-----BEGIN ${KEY_LABEL}(?:(?:${LINE_BREAK})?${NOT_A_COMMAND}(?:${KEY_LINE})){1,1000}(?:${KEY_END})?`,
      "g",
    ),
  },
  token("AWS key id", "A[KS]IA", "[A-Z0-9]{16}(?![A-Za-z0-9])"),
  token("GitHub token", "gh[pousr]_", "[A-Za-z0-9]{36,}"),
  token("GitHub token", "github_pat_", String.raw`\w{36,}`),
  token("GitLab token", "glpat-", String.raw`[\w-]{20,}(?:\.[\w-]{2,}){0,2}`),
  token("npm token", "npm_", "[A-Za-z0-9]{36,}"),
  token("Slack token", "xox[abeprs]-|xapp-", "[A-Za-z0-9-]{10,}"),
  token("Stripe key", "[sr]k_(?:live|test)_", "[A-Za-z0-9]{10,}"),
  token("Anthropic key", "sk-ant-", String.raw`[\w-]{16,}`),
  token("OpenAI key", "sk-(?:proj|svcacct|admin)-", String.raw`[\w-]{20,}`),
  { ...token("OpenAI key", "sk-", String.raw`[\w-]{0,100}T3BlbkFJ[\w-]*`), hint: "T3BlbkFJ" },
  token("Google API key", "AIza", String.raw`[\w-]{35,}`),
  token("webhook secret", "whsec_", "[A-Za-z0-9+/]{16,}={0,2}"),
  token("Vault token", String.raw`hv[sbr]\.`, String.raw`[\w-]{24,}`),
  {
    what: "Telegram token",
    hint: ":AA",
    pattern: /\d{8}:(?<secret>AA[\w-]{32,})/g,
  },
  {
    what: "Discord webhook",
    hint: "/api/webhooks/",
    pattern: /discord(?:app)?\.com\/api\/webhooks\/\d{1,24}\/(?<secret>[\w-]{32,})/g,
  },
  token("Holdpoint key", "hp_(?:agent|test|fleet|member|hook)_", String.raw`[\w-]{32,}`),
  { ...token("secret", "sk[-_]|secret_", String.raw`[\w-]{20,}`), confirm: looksRandom },
  {
    what: "Slack webhook",
    hint: String.raw`hooks\.slack\.com`,
    pattern: /hooks\.slack\.com\/(?:services|workflows|triggers)\/(?<secret>[\w/]{16,})/g,
  },
  {
    what: "JWT",
    hint: String.raw`\.ey`,
    pattern: new RegExp(String.raw`${notAfter("\\w-")}ey[\w-]{8,}\.ey[\w-]{2,}\.[\w-]*`, "g"),
  },
];
