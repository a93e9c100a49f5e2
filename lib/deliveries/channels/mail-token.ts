import { LRUCache } from "lru-cache";
import { z } from "zod";
import { keyedHash } from "../../platform/keyring";
import { singleton } from "../../platform/singleton";
import { postToReceiver } from "../outbound/post";
import { isSuccess } from "./channel";

export interface OAuthSettings {
  tokenUrl?: string;
  clientId?: string;
  clientSecret?: string;
  refreshToken?: string;
  scope?: string;
}

const MICROSOFT_SCOPE = "https://outlook.office365.com/.default";
const SAFETY_SECONDS = 60;

const grantSchema = z.object({
  access_token: z.string(),
  expires_in: z.coerce.number().default(0),
});

const tokens = singleton("mail tokens", () => new LRUCache<string, string>({ max: 1000 }));

/** Not left to Nodemailer, which has no client-credentials grant and would not check the address. */
export async function fetchAccessToken(settings: OAuthSettings): Promise<string> {
  const { tokenUrl = "", clientId = "", clientSecret = "", refreshToken, scope } = settings;
  const grant: Record<string, string> = refreshToken
    ? { grant_type: "refresh_token", refresh_token: refreshToken, ...(scope && { scope }) }
    : { grant_type: "client_credentials", scope: scope ?? MICROSOFT_SCOPE };
  const form = `${new URLSearchParams({ ...grant, client_id: clientId, client_secret: clientSecret })}`;
  const key = keyedHash(`${tokenUrl} ${form}`);
  const known = tokens().get(key);
  if (known) return known;

  const reply = await postToReceiver(tokenUrl, form, {
    "content-type": "application/x-www-form-urlencoded",
  });
  if (!isSuccess(reply)) {
    throw new Error(`The token address gave HTTP ${reply.status} ${reply.text}`);
  }
  const { access_token: token, expires_in: seconds } = grantSchema.parse(JSON.parse(reply.text));
  if (seconds > SAFETY_SECONDS)
    tokens().set(key, token, { ttl: (seconds - SAFETY_SECONDS) * 1000 });
  return token;
}
