"use client";

import { useWorkspace } from "../shell/workspace";
import { CopyBlock } from "../ui/copy";

const QUESTION = '{"questions": [{"question": "Which region?", "options": ["EU", "US"]}]}';

export function CurlLine({ apiKey }: { apiKey: string }) {
  const { url } = useWorkspace();
  const line = [
    `curl '${url}/api/v1/escalations?wait=55'`,
    `-H "Authorization: Bearer ${apiKey}"`,
    "-H 'Content-Type: application/json'",
    `-d '${QUESTION}'`,
  ].join(" \\\n  ");
  return <CopyBlock title="Ask a question, and wait for the answer" text={line} />;
}
