import type { MemberActor } from "../access/actor";
import { db } from "../platform/db";
import { Problem } from "../platform/errors";
import { publish } from "../platform/events/publish";
import { recordHistory } from "../platform/history";
import { settingsOf } from "./channels/kinds";
import { callSlack, type SlackAppSettings } from "./channels/slack";

/** A user's id is unique only within their workspace. */
export function slackIdentity(teamId: string, userId: string): string {
  return `${teamId} ${userId}`;
}

async function lookUp({ organization, email }: MemberActor): Promise<string> {
  const channel = await db().channel.findFirst({
    where: { organizationId: organization.id, type: "slack_app", removedAt: null },
    orderBy: { id: "asc" },
  });
  if (!channel) throw new Problem("conflict", "This organization has no Slack app.");
  const { apiUrl, botToken } = settingsOf<SlackAppSettings>(channel);
  const found = await callSlack(apiUrl, botToken, "users.lookupByEmail", { email }).catch(
    () => undefined,
  );
  if (found?.reply?.user) return slackIdentity(found.reply.user.team_id, found.reply.user.id);
  const error = found && found.outcome !== "sent" ? found.error : "no reply";
  throw new Problem(
    "conflict",
    error === "users_not_found"
      ? `No one in Slack has the address ${email}.`
      : `Slack could not look you up: ${error}.`,
  );
}

/** Only a member links themselves, and only to the Slack account with their own address. */
export async function setSlackLink(actor: MemberActor, linked: boolean): Promise<void> {
  const slackUser = linked ? await lookUp(actor) : null;
  const organizationId = actor.organization.id;
  await db().$transaction(async (transaction) => {
    if (slackUser)
      await transaction.membership.updateMany({
        where: { organizationId, slackUser },
        data: { slackUser: null },
      });
    await transaction.membership.updateMany({
      where: { organizationId, userId: actor.id },
      data: { slackUser },
    });
    await recordHistory(transaction, actor, linked ? "slack_linked" : "slack_unlinked");
  });
  publish("settings");
}
