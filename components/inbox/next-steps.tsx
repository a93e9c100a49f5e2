"use client";

import { useCounts } from "../live/queries";
import { buttonClass } from "../ui/button";
import { OrgLink } from "../ui/org-link";

/** For an admin who has cleared the inbox of a new organization: one agent, and no channel yet. */
export function NextSteps() {
  const { agents, channels } = useCounts();
  if (channels?.any !== false || agents.length !== 1) return null;
  const steps = {
    [`agents/${agents[0]?.name}/connect`]: "Connect your agent's code",
    "settings/channels": "Get notified in Slack or by email",
    "settings/members": "Invite a colleague",
  };
  return (
    <div className="flex flex-col gap-2">
      {Object.entries(steps).map(([path, label]) => (
        <OrgLink key={path} path={path} className={buttonClass()}>
          {label}
        </OrgLink>
      ))}
    </div>
  );
}
