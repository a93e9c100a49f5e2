import { Webhook } from "standardwebhooks";
import { expect } from "vitest";
import { fakeService } from "./service";

export async function fakeReceiver() {
  let verifier: Webhook;
  const service = await fakeService({
    read({ path, headers, body }) {
      expect(path).toBe("/hooks/a-token-in-the-path");
      expect(headers["webhook-id"]).not.toContain(".");
      expect(Buffer.byteLength(body)).toBeLessThan(20_000);
      return { id: headers["webhook-id"], ...verifier.verify(body, { ...headers }) };
    },
    reply(message, keep) {
      keep(message);
      return { status: 204 };
    },
  });
  return {
    ...service,
    settings: { type: "webhook", url: `${service.origin}/hooks/a-token-in-the-path` },
    trust(secret: string) {
      verifier = new Webhook(secret);
    },
  };
}
