"use client";

import { useState } from "react";
import { useWorkspace } from "../shell/workspace";
import { CopyBlock } from "../ui/copy";

const WAIT_SECONDS = 55;
const QUESTIONS = '[{"question": "Which region?", "options": ["EU", "US"]}]';

/** Without a key, the line takes it from the terminal's `HOLDPOINT_KEY`. */
export function CurlLine({ apiKey }: { apiKey?: string }) {
  const { url } = useWorkspace();
  // Running one line again finds the same question, and the line for a new key asks a new one.
  const [questionKey] = useState(() => `try-${apiKey ? Date.now().toString(36) : "first"}`);
  const line = [
    `curl '${url}/api/v1/escalations?wait=${WAIT_SECONDS}'`,
    `-H "Authorization: Bearer ${apiKey ?? "$HOLDPOINT_KEY"}"`,
    "-H 'Content-Type: application/json'",
    `-d '{"key": "${questionKey}", "questions": ${QUESTIONS}}'`,
  ].join(" \\\n  ");
  return (
    <div className="space-y-1.5">
      <CopyBlock title="Ask a question, and wait for the answer" text={line} />
      <p className="text-soft text-xs">
        If no one answers within {WAIT_SECONDS} seconds, the line returns with the status “pending”,
        and the question stays in the inbox. Run the same line again to keep waiting or to read the
        answer.
      </p>
    </div>
  );
}
