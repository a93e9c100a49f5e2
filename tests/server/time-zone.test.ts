import { expect, test } from "vitest";
import { db } from "@/lib/platform/db";
import { withInstallation } from "@/lib/server/installation";
import { readSettings } from "@/lib/server/settings";
import { createDatabase, query } from "../support/database";

const AT = new Date("2027-03-04T05:06:07Z");

test.each([
  ["its own options", "-c statement_timeout=77s", false],
  ["options that name a time zone", "-c timezone=Asia/Tokyo -c statement_timeout=77s", false],
  ["a pooler", "-c statement_timeout=77s", true],
])("on a server set to Tokyo, an address with %s stores true times", async (_, options, pooled) => {
  const plain = await createDatabase();
  const url = new URL(plain);
  const alter = `ALTER DATABASE ${url.pathname.slice(1)}`;
  await query(plain, `${alter} SET timezone = 'Asia/Tokyo'; ${alter} SET datestyle = 'German'`);
  url.searchParams.set("options", options);
  const settings = readSettings({
    DATABASE_URL: url.href,
    DATABASE_DIRECT_URL: pooled ? plain : undefined,
    HOLDPOINT_SECRET: "a secret that is long enough",
    HOLDPOINT_MODEL: "off",
  });

  await withInstallation(settings, async () => {
    const data = { email: "ada@example.com", attempts: 1, since: AT };
    expect(await db().passwordThrottle.create({ data })).toMatchObject({ since: AT });
    expect(await db().$queryRaw`SELECT current_setting('statement_timeout') AS kept`).toEqual([
      { kept: "77s" },
    ]);
  });
  expect(
    await query(plain, `SELECT extract(epoch FROM since)::int AS seconds FROM "PasswordThrottle"`),
  ).toEqual([{ seconds: AT.getTime() / 1000 }]);
});
