"use client";

import Link from "next/link";
import { useState } from "react";
import { useCounts } from "../live/queries";
import { NewKey } from "../settings/new-key";
import { PageBody } from "../shell/page-body";
import { PageHeader } from "../shell/page-header";
import { useWorkspace } from "../shell/workspace";
import { Button, buttonClass } from "../ui/button";
import { Card, Row, Rows } from "../ui/card";
import { Dialog } from "../ui/dialog";
import { StateBadge } from "./agent-state";

export function AgentList() {
  const { org, may } = useWorkspace();
  const { agents } = useCounts();
  const [creating, setCreating] = useState(false);
  return (
    <>
      <PageHeader title="Agents" />
      <PageBody>
        <Card
          title="All agents"
          description="Each agent has its own inbox and keys, and sees only the escalations that it raised."
          action={may("admin") && <Button onClick={() => setCreating(true)}>New agent</Button>}
        >
          <Rows empty="No agents yet.">
            {agents.map(({ name, pending }) => (
              <Row
                key={name}
                title={
                  <Link
                    href={`/${org}/agents/${name}`}
                    prefetch={false}
                    className="hover:underline"
                  >
                    {name}
                  </Link>
                }
                detail={pending > 0 ? `${pending} waiting` : "Nothing waiting"}
              >
                <StateBadge agent={name} />
                <Link
                  href={`/${org}/agents/${name}/settings`}
                  prefetch={false}
                  className={buttonClass({ variant: "quiet", small: true })}
                >
                  Settings
                </Link>
              </Row>
            ))}
          </Rows>
        </Card>
      </PageBody>
      {creating && (
        <Dialog
          title="New agent"
          description="The agent's first key is created with it."
          onClose={() => setCreating(false)}
        >
          <NewKey />
        </Dialog>
      )}
    </>
  );
}
