import { createHmac, timingSafeEqual } from "node:crypto";
import { settingsOf } from "../../deliveries/channels/kinds";
import type { SlackAppSettings } from "../../deliveries/channels/slack";
import { db } from "../../platform/db";
import { Problem } from "../../platform/errors";
import { isId } from "../../platform/ids";
import { parseEmbedded } from "../../platform/json/parse";
import { type ApiContext, readBytes, readHeader } from "../transport";
import { handleClick } from "./click";

const TOLERANCE_SECONDS = 300;

function isSigned(context: ApiContext, body: Buffer, secret: string): boolean {
  const timestamp = readHeader(context, "x-slack-request-timestamp") ?? "";
  const isFresh = Math.abs(Date.now() / 1000 - Number(timestamp)) <= TOLERANCE_SECONDS;
  const digest = createHmac("sha256", secret).update(`v0:${timestamp}:`).update(body).digest("hex");
  const expected = Buffer.from(`v0=${digest}`);
  const given = Buffer.from(readHeader(context, "x-slack-signature") ?? "");
  return isFresh && given.length === expected.length && timingSafeEqual(given, expected);
}

/**
 * Slack's interactivity address for one organization. An app has one such address, and can serve
 * several channels, so the signature says which app it is.
 */
export async function receiveSlackRequest(context: ApiContext): Promise<void> {
  const organizationId = context.req.param("id") ?? "";
  const where = { organizationId, type: "slack_app", removedAt: null } as const;
  const apps = isId(organizationId)
    ? await db().channel.findMany({ where, orderBy: { id: "asc" } })
    : [];
  const body = await readBytes(context);
  const channel = apps.find((app) => {
    const { signingSecret } = settingsOf<SlackAppSettings>(app);
    return signingSecret && isSigned(context, body, signingSecret);
  });
  if (!channel) throw new Problem("unauthenticated", "The Slack signature is wrong, or too old.");
  await handleClick(
    channel,
    parseEmbedded(new URLSearchParams(body.toString()).get("payload") ?? ""),
  );
}
