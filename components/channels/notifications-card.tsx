"use client";

import { setSlackLinkAction } from "@/app/(console)/[org]/settings/channels/actions";
import { setAvailabilityAction } from "@/app/(console)/[org]/settings/teams/actions";
import type { EmailLevel } from "@/lib/access/availability";
import type { ChannelType } from "@/lib/generated/prisma/enums";
import type { Colleague } from "@/lib/settings/directory";
import { useAction } from "../live/use-action";
import { useWorkspace } from "../shell/workspace";
import { Button } from "../ui/button";
import { Card, Row, Rows } from "../ui/card";
import { useHydrated } from "../ui/use-hydrated";
import { canNotify, setDesktopOn, useDesktopOn } from "./desktop";

const LEVELS: Record<EmailLevel, string> = {
  mine: "Mine",
  urgent: "Mine, if urgent",
  all: "Everything",
  off: "Nothing",
};

export function NotificationsCard({ me, available }: { me: Colleague; available: ChannelType[] }) {
  const { org } = useWorkspace();
  const act = useAction();
  const desktopOn = useDesktopOn();
  const isPossible = useHydrated() && canNotify();
  const { emailLevel, isLinkedToSlack: linked } = me;
  return (
    <Card
      title="Notifications"
      description="Yours are those assigned to you or your teams, and those assigned to no one."
    >
      <Rows>
        <Row
          title="Desktop"
          detail={
            isPossible
              ? "From this browser, while the console is open."
              : "This browser blocks them, or needs HTTPS."
          }
        >
          <Button small disabled={!isPossible} onClick={() => setDesktopOn(!desktopOn)}>
            {desktopOn ? "Turn off" : "Turn on"}
          </Button>
        </Row>
        <Row
          title="Email"
          detail={
            available.includes("email") ? `To ${me.email}.` : "Once an admin adds a mail server."
          }
        >
          <select
            aria-label="Email me about"
            value={emailLevel}
            onChange={({ target }) =>
              act(() => setAvailabilityAction(org, { emailLevel: target.value }), "Saved")
            }
            className="control w-auto"
          >
            {Object.entries(LEVELS).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </Row>
        <Row
          title="Slack"
          detail={
            available.includes("slack_app")
              ? "Link the Slack account with your address, to answer from a message."
              : "Once an admin adds a Slack app."
          }
        >
          <Button
            small
            disabled={!linked && !available.includes("slack_app")}
            onClick={() =>
              act(() => setSlackLinkAction(org, !linked), linked ? "Unlinked" : "Linked")
            }
          >
            {linked ? "Unlink" : "Link"}
          </Button>
        </Row>
      </Rows>
    </Card>
  );
}
