import { config } from "../../platform/config";

/** For Slack's "create an app from a manifest", with this organization's address filled in. */
export function slackManifest(organizationId: string, socketMode: boolean): string {
  const request_url = socketMode
    ? undefined
    : `${config().url}/api/v1/hooks/slack/${organizationId}`;
  const manifest = {
    display_information: { name: "Holdpoint", description: "Answer your agents' escalations" },
    features: { bot_user: { display_name: "Holdpoint" } },
    oauth_config: { scopes: { bot: ["chat:write", "users:read", "users:read.email"] } },
    settings: { interactivity: { is_enabled: true, request_url }, socket_mode_enabled: socketMode },
  };
  return JSON.stringify(manifest, null, 2);
}
