import { z } from "zod";
import { findMemberActor } from "../../access/member";
import { answerEscalation } from "../../answering/answer";
import { settingsOf } from "../../deliveries/channels/kinds";
import { callSlack, type SlackAppSettings } from "../../deliveries/channels/slack";
import { type ClickValue, slackText } from "../../deliveries/channels/slack-blocks";
import { slackIdentity } from "../../deliveries/slack-link";
import { findEscalation } from "../../escalations/change";
import { findRelated } from "../../escalations/related";
import type { StoredRequest } from "../../escalations/schema/request";
import type { Channel } from "../../generated/prisma/client";
import { inBackground } from "../../platform/background";
import { now, secondsFromNow } from "../../platform/clock";
import { db } from "../../platform/db";
import { Problem } from "../../platform/errors";
import { toProblem } from "../../platform/failure";
import { parseStored } from "../../platform/json/parse";

// Well past the five minutes for which a signature is good.
const REMEMBERED_SECONDS = 3600;

const id = z.string().regex(/^[\w.]{1,100}$/);

const clickSchema = z.object({
  type: z.literal("block_actions"),
  team: z.object({ id }),
  user: z.object({ id, team_id: id.optional() }),
  channel: z.object({ id }).optional(),
  actions: z.tuple([
    z.object({ action_id: z.string().startsWith("answer:"), action_ts: id, value: z.string() }),
  ]),
});

type Click = z.output<typeof clickSchema>;

/** A click counts once. Sent again after its maker was linked or promoted, it must not decide. */
async function isFirstSight(
  { user, actions: [action] }: Click,
  channel: Channel,
): Promise<boolean> {
  await db().slackClick.deleteMany({ where: { at: { lt: secondsFromNow(-REMEMBERED_SECONDS) } } });
  const data = { id: `${channel.id} ${user.id} ${action.action_ts}`, at: now() };
  return (await db().slackClick.createMany({ data, skipDuplicates: true })).count > 0;
}

async function decide(
  { team, user, actions: [action] }: Click,
  { organizationId }: Channel,
): Promise<void> {
  const member = await findMemberActor({
    organizationId,
    slackUser: slackIdentity(user.team_id ?? team.id, user.id),
  });
  if (!member) {
    throw new Problem(
      "forbidden",
      "Your Slack account is not linked. Link it in Holdpoint, under Settings, Your account.",
    );
  }
  const { id: escalationId, verdict, option }: ClickValue = JSON.parse(action.value);
  const row = await findEscalation(member, String(escalationId));
  // The message had no warning to show when it was posted, but there may be one now.
  if (row.status === "pending" && verdict === "approve" && (await findRelated(row)).length > 0)
    throw new Problem("conflict", "The same call was raised again. Answer it in Holdpoint.");
  const label = parseStored<StoredRequest>(row.request).questions?.[0]?.options?.[option ?? -1]
    ?.label;
  const body = verdict ? { verdict } : { answers: [{ selected: [label ?? ""] }] };
  // A message shows no notes and no edits, so it is always the first version.
  if ((await answerEscalation(member, row.id, { ...body, version: 1 })).status === "pending")
    throw new Problem("conflict", "Your approval is counted. It still needs a second person.");
}

/** Acts on a payload already known to come from Slack. Anything but an answer button is ignored. */
export async function handleClick(channel: Channel, payload: unknown): Promise<void> {
  const { data: click } = clickSchema.safeParse(payload);
  if (!click || !(await isFirstSight(click, channel))) return;
  try {
    await decide(click, channel);
  } catch (error) {
    const { apiUrl, botToken, channel: usual } = settingsOf<SlackAppSettings>(channel);
    const told = {
      channel: click.channel?.id ?? usual,
      user: click.user.id,
      ...slackText(toProblem(error).message),
    };
    inBackground("explain a Slack click", callSlack(apiUrl, botToken, "chat.postEphemeral", told));
  }
}
