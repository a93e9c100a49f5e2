import { expect, test } from "vitest";
import { z } from "zod";
import { CHANNEL_KINDS } from "@/lib/deliveries/channels/kinds";
import { serveApi } from "../support/api";

serveApi();

function listNames(parts) {
  return parts.flatMap(({ kind, name, inputs = [], on = [], off = [] }) =>
    kind === "agent" ? "agent" : (name ?? listNames([...inputs, ...on, ...off])),
  );
}

test.each(Object.entries(CHANNEL_KINDS))(
  "%s's form and secrets agree with its schema",
  (type, kind) => {
    const { properties = {}, required = [] } = z.toJSONSchema(kind.schema, {
      unrepresentable: "any",
    });
    const asked = listNames(kind.form("an organization"));
    const guarded = Object.entries(kind.secretDestinations).flat(2);
    expect(JSON.stringify(properties.type)).toContain(`"${type}"`);
    expect(Object.keys(properties)).toEqual(expect.arrayContaining([...asked, ...guarded]));
    const needed = required.filter(
      (name) => name !== "type" && !JSON.stringify(properties[name]).includes('"default"'),
    );
    expect(asked).toEqual(expect.arrayContaining(needed));
  },
);
