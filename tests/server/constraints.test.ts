import { beforeAll, expect, test } from "vitest";
import { createDatabase, query } from "../support/database";

let url: string;

beforeAll(async () => {
  url = await createDatabase();
  // A copy of the table's checks alone, so that a row needs only the columns that they read.
  await query(
    url,
    `CREATE TABLE checked (LIKE "Escalation" INCLUDING CONSTRAINTS);
     DO $$ DECLARE name text; BEGIN
       FOR name IN SELECT attname FROM pg_attribute WHERE attrelid = 'checked'::regclass AND attnum > 0
       LOOP EXECUTE format('ALTER TABLE checked ALTER %I DROP NOT NULL', name); END LOOP;
     END $$`,
  );
});

const insert = (values: string) =>
  query(url, `INSERT INTO checked (status, verdict, "closedAt", "redeemedAt") VALUES (${values})`);

test.each([
  ["'decided', null, now(), null", "decided_has_verdict"],
  ["'withdrawn', 'approve', now(), null", "decided_has_verdict"],
  ["'pending', null, now(), null", "pending_is_open"],
  ["'expired', null, null, null", "pending_is_open"],
  ["'decided', 'reject', now(), now()", "redeemed_was_approved"],
  ["'pending', null, null, now()", "redeemed_was_approved"],
])("the database refuses an escalation with (%s)", async (values, check) => {
  await expect(insert(values)).rejects.toThrow(check);
});

test("the database refuses a second installation", async () => {
  const second = query(url, `INSERT INTO "Installation" (id, keyring) VALUES (2, '')`);
  await expect(second).rejects.toThrow("one_row");
});
