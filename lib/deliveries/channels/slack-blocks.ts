import { ANY_MARKER } from "../../evidence/markers";
import { hasInvisibles, spellOutInProse, spellOutInValue } from "../../platform/invisibles";
import { prettyJson } from "../../platform/json/stringify";
import { humanize } from "../../platform/text";
import { type ChannelMessage, digestHeadline, type EscalationNotice, headlineOf } from "../notice";

const LONGEST_SECTION = 3000;
const LONGEST_BUTTON = 75;
const MOST_BUTTONS = 24;
// Slack states no limit for a whole message, but has refused blocks of about 11,000 characters.
const LONGEST_BLOCKS = 10_000;
const SHORTEST_SECTION = 40;

export interface SlackContent {
  text: string;
  blocks: object[];
}

/** What a button sends back: the escalation, and a verdict or an option's position. */
export interface ClickValue {
  id: string;
  verdict?: string;
  option?: number;
}

function escaped(text: string): string {
  return spellOutInProse(text)
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
}

/** Escaped first and measured afterwards, and never cut inside an escape. */
function fitted(text: string, most: number): string {
  const whole = escaped(text.slice(0, most + 1));
  return whole.length <= most
    ? whole
    : `${whole.slice(0, most - 1).replace(/&\w*$|[\ud800-\udbff]$/, "")}…`;
}

function showsWhole(text: string, most: number): boolean {
  return (
    text.length <= most &&
    escaped(text).length <= most &&
    !hasInvisibles(text) &&
    text.search(ANY_MARKER) === -1
  );
}

// Plain text, in which Slack sees no mention, link or markup.
const plain = (text: string, most = LONGEST_SECTION): object => ({
  type: "plain_text",
  text: fitted(text, most),
  emoji: false,
});
// Without `expand`, Slack may fold the text behind "see more" and leave the buttons in view.
const section = (text: string, most = LONGEST_SECTION): object => ({
  type: "section",
  text: plain(text, most),
  expand: true,
});
const context = (text: string): object => ({ type: "context", elements: [plain(text)] });

function linkButton(label: string, url: string): object {
  return { type: "button", action_id: `link:${label}`, text: plain(label, LONGEST_BUTTON), url };
}

type Question = NonNullable<EscalationNotice["questions"]>[number];

function describeCall({
  tool,
  arguments: values,
  context = {},
}: NonNullable<EscalationNotice["action"]>) {
  // Quoted, so that a line end in a value cannot pass for another entry.
  const places = Object.entries(context).map(([name, text]) => `${name}: ${prettyJson(text)}`);
  return spellOutInValue([tool, ...places, prettyJson(values)].join("\n"));
}

function describeQuestion({ header, question, options = [] }: Question, title: string): string {
  const described = options.flatMap(({ label, description, preview, value }) => {
    const shownValue = value !== undefined && `Value: ${spellOutInValue(prettyJson(value))}`;
    const details = [description, preview, shownValue].filter(Boolean);
    return details.length > 0 ? `${label}: ${details.join("\n")}` : [];
  });
  return [header, question !== title && question, ...described].filter(Boolean).join("\n");
}

function askOf({ action, questions = [], title }: EscalationNotice): string[] {
  const asked = questions.map((question) => describeQuestion(question, title));
  return [...asked, action ? describeCall(action) : ""].filter((text) => text.trim());
}

/** Shortens every section alike, until Slack would take the blocks. */
function shrinkToFit(build: (longestSection: number) => object[]): object[] {
  for (let most = LONGEST_SECTION; ; most = Math.floor(most * 0.75)) {
    const blocks = build(most);
    if (JSON.stringify(blocks).length <= LONGEST_BLOCKS || most <= SHORTEST_SECTION) return blocks;
  }
}

/** The choices, but only if the message shows all that they decide. */
function choicesOf(notice: EscalationNotice): [label: string, value: Omit<ClickValue, "id">][] {
  const { kind, questions = [], hasWarnings } = notice;
  if (
    hasWarnings ||
    ![notice.title, ...askOf(notice)].every((text) => showsWhole(text, LONGEST_SECTION))
  )
    return [];
  const verdicts = { approval: ["approve", "reject"], alert: ["resume", "stop"] }[kind as string];
  if (verdicts) return verdicts.map((verdict) => [humanize(verdict), { verdict }]);
  const [{ options = [], multiSelect = false } = {}] = questions;
  const fits =
    options.length <= MOST_BUTTONS &&
    options.every(({ label }) => showsWhole(label, LONGEST_BUTTON));
  return questions.length === 1 && !multiSelect && fits
    ? options.map(({ label }, option) => [label, { option }])
    : [];
}

function outcomeOf({ status, decision }: EscalationNotice): string {
  const verbs = {
    answer: "Answered",
    approve: "Approved",
    edit: "Approved with changes",
    reject: "Rejected",
    resume: "Resumed",
    stop: "Stopped",
    return: "Returned",
  };
  return decision ? `${verbs[decision.verdict]} by ${decision.by.name}` : humanize(status);
}

function noticeContent(
  notice: EscalationNotice,
  event: string,
  interactive: boolean,
): SlackContent {
  const { id, title, url, runbook, assignee, status } = notice;
  const isOpen = status === "pending";
  const headline = isOpen ? headlineOf(notice, event) : `${outcomeOf(notice)}, for ${notice.agent}`;
  const ask = isOpen ? askOf(notice) : [];
  const choices = isOpen && interactive ? choicesOf(notice) : [];
  const buttons = choices.map(([label, value], place) => ({
    type: "button",
    action_id: `answer:${place}`,
    text: plain(label, LONGEST_BUTTON),
    value: JSON.stringify({ id, ...value }),
  }));
  const blocks = shrinkToFit((most) => {
    const isAnswerable = buttons.length > 0 && most === LONGEST_SECTION;
    const links = [
      linkButton(isOpen && !isAnswerable ? "Answer in Holdpoint" : "Open in Holdpoint", url),
      ...(isOpen && runbook ? [linkButton("Runbook", runbook)] : []),
    ];
    return [
      context(isOpen && assignee ? `${headline} · for ${assignee.name}` : headline),
      ...[title, ...ask].map((text) => section(text, most)),
      ...(isAnswerable ? [{ type: "actions", elements: buttons }] : []),
      { type: "actions", elements: links },
    ];
  });
  return { text: fitted(`${headline}: ${title}`, LONGEST_SECTION), blocks };
}

export function slackText(text: string): SlackContent {
  return { text: fitted(text, LONGEST_SECTION), blocks: [section(text)] };
}

/** `interactive` is whether a click would reach Holdpoint. */
export function slackContent(message: ChannelMessage, interactive: boolean): SlackContent {
  if (message.type === "letter") return slackText(message.text);
  if (message.type === "notice") return noticeContent(message.notice, message.event, interactive);
  const { count, notices, inboxUrl } = message;
  const blocks = shrinkToFit((most) => [
    context(digestHeadline(count)),
    ...notices.map(({ agent, title, url }) => ({
      ...section(`${agent}: ${title}`, most),
      accessory: linkButton("Open", url),
    })),
    { type: "actions", elements: [linkButton("Open the inbox", inboxUrl)] },
  ]);
  return { text: digestHeadline(count), blocks };
}
