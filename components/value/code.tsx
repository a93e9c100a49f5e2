import type { ComponentType } from "react";
import { drawParts, ExactText } from "./text";

const SHELL_KEY = /^(command|cmd|script|shell|bash)$/i;
const SHELL_OPERATOR = /(\$\(|[|;&<>`]+)/;
const DIFF_HEADER = /^@@ -\d+(,\d+)? \+\d+(,\d+)? @@|^diff --git |^\*\*\* Begin Patch/m;
const LINE = /([^\n]*\n|[^\n]+$)/;

const plain = (part: string, key: number) => <ExactText key={key} text={part} />;

/** Whatever chains, redirects or substitutes stands out, since that is where a command turns. */
function Shell({ text }: { text: string }) {
  const operator = (part: string, key: number) => (
    <b key={key} className="font-semibold text-accent">
      {part}
    </b>
  );
  return drawParts(text, SHELL_OPERATOR, operator, plain);
}

function lines(classOf: (line: string) => string): ComponentType<{ text: string }> {
  return function Lines({ text }) {
    return drawParts(text, LINE, (line, key) => (
      <span key={key} className={`block ${classOf(line)}`}>
        <ExactText text={line} />
      </span>
    ));
  };
}

const Diff = lines((line) => {
  if (/^(@@|diff |index |--- |\+\+\+ |\*\*\* )/.test(line)) return "text-soft";
  if (line.startsWith("+")) return "bg-good-wash text-good";
  return line.startsWith("-") ? "bg-danger-wash text-danger" : "";
});

const LOG_LEVEL = /\b(ERROR|FATAL|WARN(ING)?|INFO|DEBUG|Traceback)\b|^ +at \S/m;

const Log = lines((line) => {
  if (/\b(ERROR|FATAL|Traceback)\b/.test(line)) return "text-danger";
  return /\bWARN(ING)?\b/.test(line) ? "text-caution" : "";
});

/** How to draw a string that is code or a log. Nothing for ordinary words. */
export function codeStyleOf(
  text: string,
  key: string,
): ComponentType<{ text: string }> | undefined {
  if (DIFF_HEADER.test(text)) return Diff;
  if (SHELL_KEY.test(key) || /^(\$ |#!\/)/.test(text)) return Shell;
  if (!text.includes("\n")) return undefined;
  if (LOG_LEVEL.test(text)) return Log;
  return /\n[ \t]{2}/.test(text) ? ExactText : undefined;
}
