"use client";

import { setSlackLinkAction } from "@/app/(console)/[org]/settings/channels/actions";
import { setAvailabilityAction } from "@/app/(console)/[org]/settings/teams/actions";
import type { EmailLevel } from "@/lib/access/availability";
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

export function NotificationsCard({
  me,
  hasMailServer,
  hasSlackApp,
}: {
  me: Colleague;
  hasMailServer: boolean;
  hasSlackApp: boolean;
}) {
  const { org } = useWorkspace();
  const act = useAction();
  const desktopOn = useDesktopOn();
  const isPossible = useHydrated() && canNotify();
  const { emailLevel, isLinkedToSlack: linked } = me;
  return (
    <Card
      title="Notifications"
      description="An escalation counts as yours if it is assigned to you, to one of your teams, or to no one."
    >
      <Rows>
        <Row
          title="Desktop"
          detail={
            isPossible
              ? "This browser notifies you while the console is open."
              : "This browser blocks notifications, or allows them only over HTTPS."
          }
        >
          <Button small disabled={!isPossible} onClick={() => setDesktopOn(!desktopOn)}>
            {desktopOn ? "Turn off" : "Turn on"}
          </Button>
        </Row>
        <Row
          title="Email"
          detail={
            hasMailServer ? `Emails go to ${me.email}.` : "An admin must first add a mail server."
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
            hasSlackApp
              ? "To answer from a Slack message, link the Slack account that has your email address."
              : "An admin must first add a Slack app."
          }
        >
          <Button
            small
            disabled={!linked && !hasSlackApp}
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
