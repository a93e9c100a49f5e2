import { ANY_MARKER } from "../../evidence/markers";
import { hasInvisibles, spellOutInProse, spellOutInValue } from "../../invisibles";
import { prettyJson } from "../../json/stringify";
import { humanize } from "../../text";
import { digestHeadline, headlineOf, type Message, type Notice } from "../notice";

const LONGEST_SECTION = 3000;
const LONGEST_BUTTON = 75;
const MOST_BUTTONS = 24;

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
const section = (text: string): object => ({ type: "section", text: plain(text) });
const context = (text: string): object => ({ type: "context", elements: [plain(text)] });

function linkButton(label: string, url: string): object {
  return { type: "button", action_id: `link:${label}`, text: plain(label, LONGEST_BUTTON), url };
}

function askOf({ kind, action, questions = [], title }: Notice): string[] {
  if (kind === "approval" && action)
    return [spellOutInValue(`${action.tool}\n${prettyJson(action.arguments)}`)];
  return questions
    .map(({ question, options = [] }) => {
      const described = options
        .filter(({ description }) => description)
        .map(({ label, description }) => `${label}: ${description}`);
      return [...(question === title ? [] : [question]), ...described].join("\n");
    })
    .filter((text) => text.trim());
}

/** The choices, but only if the message shows all that they decide. */
function choicesOf(notice: Notice): [label: string, value: Omit<ClickValue, "id">][] {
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

function outcomeOf({ status, decision }: Notice): string {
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

function noticeContent(notice: Notice, event: string, interactive: boolean): SlackContent {
  const { id, title, url, runbook, assignee, status } = notice;
  const isOpen = status === "pending";
  const headline = isOpen ? headlineOf(notice, event) : `${outcomeOf(notice)}, for ${notice.agent}`;
  const choices = isOpen && interactive ? choicesOf(notice) : [];
  const buttons = choices.map(([label, value], place) => ({
    type: "button",
    action_id: `answer:${place}`,
    text: plain(label, LONGEST_BUTTON),
    value: JSON.stringify({ id, ...value }),
  }));
  const links = [
    linkButton(isOpen && choices.length === 0 ? "Answer in Holdpoint" : "Open in Holdpoint", url),
    ...(isOpen && runbook ? [linkButton("Runbook", runbook)] : []),
  ];
  return {
    text: fitted(`${headline}: ${title}`, LONGEST_SECTION),
    blocks: [
      context(isOpen && assignee ? `${headline} · for ${assignee.name}` : headline),
      section(title),
      ...(isOpen ? askOf(notice).map(section) : []),
      ...(buttons.length > 0 ? [{ type: "actions", elements: buttons }] : []),
      { type: "actions", elements: links },
    ],
  };
}

export function slackText(text: string): SlackContent {
  return { text: fitted(text, LONGEST_SECTION), blocks: [section(text)] };
}

/** `interactive` is whether a click would reach Holdpoint. */
export function slackContent(message: Message, interactive: boolean): SlackContent {
  if (message.type === "letter") return slackText(message.text);
  if (message.type === "notice") return noticeContent(message.notice, message.event, interactive);
  const { count, notices, inboxUrl } = message;
  const lines = notices.map(({ agent, title, url }) => ({
    ...section(`${agent}: ${title}`),
    accessory: linkButton("Open", url),
  }));
  const inbox = { type: "actions", elements: [linkButton("Open the inbox", inboxUrl)] };
  return { text: digestHeadline(count), blocks: [context(digestHeadline(count)), ...lines, inbox] };
}
