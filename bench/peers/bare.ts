import { randomUUID } from "node:crypto";
import pg from "pg";
import { serve, wake } from "./serve";

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, idleTimeoutMillis: 0 });
await pool.query("CREATE TABLE escalation (id uuid PRIMARY KEY, request text, answer text)");
await pool.query("ALTER TABLE escalation SET (toast_tuple_target = 8160)");

serve({
  async raise(request) {
    const id = randomUUID();
    await pool.query({
      name: "raise",
      text: "INSERT INTO escalation (id, request) VALUES ($1, $2)",
      values: [id, JSON.stringify(request)],
    });
    return id;
  },
  async answer(id, answer) {
    await pool.query({
      name: "answer",
      text: "UPDATE escalation SET answer = $2 WHERE id = $1",
      values: [id, JSON.stringify(answer)],
    });
    wake(id, answer);
  },
});
