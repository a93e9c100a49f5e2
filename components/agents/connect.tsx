"use client";

import { useQueryState } from "nuqs";
import { useWorkspace } from "../shell/workspace";
import { Button } from "../ui/button";
import { Card } from "../ui/card";
import { CopyBlock } from "../ui/copy";
import { waysToConnect } from "./snippets";

export function Connect({ agent }: { agent: string }) {
  const { url } = useWorkspace();
  const [chosen, choose] = useQueryState("with");
  const ways = waysToConnect(url);
  const way = ways.find(({ name }) => name === chosen) ?? ways[0];
  if (!way) return null;
  const variables = `export HOLDPOINT_URL=${url}\nexport HOLDPOINT_KEY=KEY`;
  return (
    <Card
      title={`Connect ${agent}`}
      description="Replace KEY with one of this agent's keys, which an admin creates on the Settings tab."
    >
      <fieldset aria-label="Connect with" className="flex min-w-0 flex-wrap gap-1.5">
        {ways.map(({ name }) => (
          <Button key={name} small aria-pressed={name === way.name} onClick={() => choose(name)}>
            {name}
          </Button>
        ))}
      </fieldset>
      <div className="mt-4 space-y-3">
        <p>{way.description}</p>
        {!way.name.startsWith("MCP") && <CopyBlock title="Environment" text={variables} />}
        {way.snippets.map((snippet) => (
          <CopyBlock key={way.name + snippet.title} {...snippet} />
        ))}
      </div>
    </Card>
  );
}
