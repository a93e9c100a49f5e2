import { Validator } from "@cfworker/json-schema";
import { expect, test } from "vitest";
import { setFindingState } from "@/lib/findings/set-state";
import { inSeconds, passTime, serveApi } from "../support/api";
import { expectInvalid, expectProblem } from "../support/client";
import { catchUp, DAY, decideMany } from "../support/insights";
import { APPROVAL, APPROVE, CHOOSE_EU, QUESTION, REJECT } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

test("real replies about settings, rules, numbers and findings satisfy the document", async () => {
  const team = await createTeam();
  const { agent, member } = team;
  const { paths, components } = (await member.get("/openapi.json")).body;
  async function check(client, method, path, { id = "", query = "", body = undefined } = {}) {
    const reply = await client[method](path.replace(/\{\w+\}/, id) + query, body);
    expect(reply.status, reply.text).toBeLessThan(300);
    const { schema } = paths[path][method].responses[reply.status].content["application/json"];
    const validator = new Validator({ ...schema, components }, { draft: "2020-12" });
    expect(validator.validate(reply.body).errors, path).toEqual([]);
    expect(validator.validate({}).valid, path).toBe(false);
    return reply.body;
  }

  await decideMany(team, 3, () => ({ ...APPROVAL, labels: { team: "eu" } }), REJECT, 4000);
  await agent.raise(QUESTION);
  const change = { capabilities: { look: "allow" }, targets: { high: 60 } };
  await check(member, "patch", "/agents/{name}", { id: "billing-bot", body: change });
  await check(member, "get", "/agents/{name}", { id: "billing-bot" });
  await check(member, "patch", "/organization", { body: { alwaysReview: ["wire"] } });
  await check(member, "get", "/organization");
  const where = [{ path: "/amount", op: "lte", value: 50 }];
  for (const body of [
    {
      match: { tool: "refund", where, free: [] },
      answer: APPROVE,
      perDay: 5,
      expiresAt: inSeconds(600),
    },
    { match: { question: "Which region?" }, answer: CHOOSE_EU, agent: "billing-bot" },
    { instruction: "Be brief." },
  ]) {
    await check(member, "post", "/standing-answers", { body });
  }
  await agent.raise(APPROVAL);
  await check(agent, "get", "/guidance");
  const [{ id }] = (await check(member, "get", "/standing-answers")).items;
  await check(member, "post", "/standing-answers/{id}/revoke", { id });
  passTime(DAY);
  await catchUp();
  await check(member, "get", "/metrics");
  const [finding] = (await check(member, "get", "/findings")).items;
  await setFindingState(member.actor, { id: finding.id, state: "fixed" });
  expect((await check(member, "get", "/findings", { query: "?state=fixed" })).items).toHaveLength(
    1,
  );
});

test("metrics refuse a range or a time zone that they cannot use", async () => {
  const { member } = await createTeam();
  const backwards = "from=2020-02-01T00:00:00Z&to=2020-01-01T00:00:00Z";
  expectInvalid(await member.get(`/metrics?${backwards}`), "from");
  for (const timeZone of ["Mars/Olympus", "IST"]) {
    expectInvalid(await member.get(`/metrics?timeZone=${timeZone}`), "timeZone");
  }
  expectProblem(await member.get("/metrics?agent=nobody"), 404, "not_found");
});

test("a range in the future is empty, and one since 1970 is cut into years", async () => {
  const { agent, member } = await createTeam();
  await agent.raise(QUESTION);
  const since = async (from) => (await member.get(`/metrics?from=${from}`)).body;
  expect(await since("9000-01-01T00:00:00Z")).toMatchObject({ raised: 0, pending: 1, series: [] });
  expect(await since("1970-01-01T00:00:00Z")).toMatchObject({ raised: 1, step: "year" });
});
