import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { setMaskingPolicy } from "@/lib/settings/organization";
import { serveApi } from "../support/api";
import { expectInvalid } from "../support/client";
import { APPROVAL, approvalOf, editTo } from "../support/requests";
import { GITHUB_TOKEN } from "../support/secrets";
import { createTeam } from "../support/team";

serveApi();

const SCHEMA = {
  type: "object",
  properties: { amount: { type: "number", maximum: 100 }, order: { type: "integer" } },
  required: ["order"],
  additionalProperties: false,
};

/** Raises a call. `edit` tries an edit, and `run` gives the arguments that the agent would run. */
async function propose(request) {
  const { agent, member } = await createTeam();
  const { id } = await agent.raise(request);
  return {
    shown: (await member.read(id)).action.arguments,
    edit: (values) => member.attempt("answer", id, editTo(values)),
    run: async () => (await agent.perform("redeem", id, { holder: "one" })).arguments,
  };
}

test("digits and types survive storage and an edit of a neighbouring field", async () => {
  const { agent, member } = await createTeam();
  const values = (note) =>
    `{"order":2512292042121000001,"rate":0.10,"zip":"01234","note":"${note}"}`;
  const { id } = await agent.raise(`{"action":{"tool":"pay","arguments":${values("old")}}}`);
  expect((await member.get(`/escalations/${id}`)).text).toContain(values("old"));
  const edited = await member.attempt(
    "answer",
    id,
    `{"verdict":"edit","arguments":${values("new")}}`,
  );
  expect(edited.body.message).toContain(values("new"));
  expect((await agent.attempt("redeem", id, { holder: "one" })).text).toBe(
    `{"tool":"pay","arguments":${values("new")}}`,
  );
});

test("unchanged arguments are recorded as an approval", async () => {
  const { edit } = await propose(APPROVAL);
  const { decision } = (await edit({ amount: 40, order: 812 })).body;
  expect(decision).toMatchObject({ verdict: "approve", arguments: null, overridden: false });
});

test("a call that is not editable takes no edit", async () => {
  const { edit } = await propose(approvalOf({ amount: 40 }, { editable: false }));
  expectInvalid(await edit({ amount: 1 }), "verdict", "cannot run edited arguments");
});

test("an edit must satisfy the tool's schema", async () => {
  const { edit, run } = await propose(approvalOf({ order: 812, amount: 40 }, { schema: SCHEMA }));
  expectInvalid(await edit({ order: 812, amount: 500 }), "arguments.amount", "100");
  expectInvalid(await edit({ order: "812" }), "arguments.order", "integer");
  expectInvalid(await edit({ amount: 5 }), "arguments", '"order"');
  expectInvalid(await edit({ order: 812, extra: 1 }), "arguments", '"extra"');
  await edit({ order: 812, amount: 25 });
  expect(await run()).toEqual({ order: 812, amount: 25 });
});

test.each([
  ["a pattern that never ends", { pattern: "^(a+)+$" }],
  ["a reference to itself", { $ref: "#" }],
  ["a broken pattern", { pattern: "(" }],
])(
  "a schema with %s refuses the edit, and the call can still be approved",
  async (_name, schema) => {
    const { edit } = await propose(approvalOf("a", { schema }));
    expectInvalid(await edit(`${"a".repeat(80)}!`), "arguments", "cannot be checked");
    expect((await edit("a")).body.decision.verdict).toBe("approve");
  },
);

test("a schema's references are never fetched", async () => {
  const served = vi.fn((_request, response) => response.end("{}"));
  const server = createServer(served);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const schema = { $ref: `http://127.0.0.1:${server.address().port}/schema.json` };
  const { edit } = await propose(approvalOf({}, { schema }));
  expectInvalid(await edit({ amount: 1 }), "arguments", "cannot be checked");
  expect(served).not.toHaveBeenCalled();
});

const SECRETIVE = { command: `deploy --to staging ${GITHUB_TOKEN.text}`, pin: 4711, note: "" };
const HIDING = { ...approvalOf(SECRETIVE), sensitive: ["/action/arguments/pin"] };

test("a marker left in its place keeps the real value, and its type", async () => {
  const { shown, edit, run } = await propose(HIDING);
  const live = (command) => command.replace("staging", "live");
  await edit({ ...shown, command: live(shown.command) });
  expect(await run()).toEqual({ ...SECRETIVE, command: live(SECRETIVE.command) });
});

test("a marker keeps its value when new text beside it is itself sealed", async () => {
  const { shown, edit, run } = await propose(approvalOf({ command: "login password=old7" }));
  await edit({ command: shown.command.replace("=", "=new") });
  expect(await run()).toEqual({ command: "login password=newold7" });
});

test.each([
  ["moved", (shown) => ({ ...shown, pin: 1, note: shown.pin }), "arguments.note"],
  ["doubled", (shown) => ({ ...shown, pin: shown.pin + shown.pin }), "arguments.pin"],
  ["cut short", (shown) => ({ ...shown, pin: shown.pin.slice(0, -4) }), "arguments.pin"],
  ["beheaded", (shown) => ({ ...shown, pin: shown.pin.slice(4) }), "arguments.pin"],
])("a marker that was %s is refused", async (_name, change, path) => {
  const { shown, edit } = await propose(HIDING);
  expectInvalid(await edit(change(shown)), path, "moved or altered");
});

test("a hidden value may be replaced, and the new one is hidden too", async () => {
  const { shown, edit, run } = await propose(HIDING);
  expect((await edit({ ...shown, pin: 1234 })).body.decision.arguments.pin).toMatch(/^\[hidden: /);
  expect(await run()).toEqual({ ...SECRETIVE, pin: 1234 });
});

test("refused edits are no way to guess a hidden value", async () => {
  const { shown, edit } = await propose({
    ...HIDING,
    ...approvalOf(SECRETIVE, { editable: false }),
  });
  const wrong = await edit({ ...shown, pin: 1 });
  expectInvalid(wrong, "verdict");
  expect((await edit({ ...shown, pin: SECRETIVE.pin })).text).toBe(wrong.text);
});

test("the schema checks real values, and its complaints never quote them", async () => {
  const { agent, member } = await createTeam();
  await setMaskingPolicy(member.actor, { hiddenPaths: [], hideEmails: true, hidePhones: false });
  const schema = {
    properties: { pin: { maximum: 10 }, shares: { additionalProperties: { maximum: 1 } } },
  };
  const values = { pin: 987654321, shares: { "grace@example.com": 2 } };
  const { id } = await agent.raise({ ...HIDING, ...approvalOf(values, { schema }) });
  const shown = (await member.read(id)).action.arguments;
  const hiddenValue = await member.attempt("answer", id, editTo({ pin: shown.pin }));
  expectInvalid(hiddenValue, "arguments.pin", '"maximum" rule');
  const hiddenKey = await member.attempt("answer", id, editTo({ shares: shown.shares }));
  expectInvalid(hiddenKey, "arguments.shares", '"maximum" rule');
  expect(hiddenValue.text + hiddenKey.text).not.toMatch(/987654321|grace@/);
});

test("a long number does not pass for its neighbour in the schema", async () => {
  const { agent, member } = await createTeam();
  const action =
    '{"tool":"pay","arguments":{"id":1,"n":1},"schema":{"properties":{"id":{"const":2512292042121000001}}}}';
  const { id } = await agent.raise(`{"action":${action}}`);
  const edit = (digits) =>
    member.attempt("answer", id, `{"verdict":"edit","arguments":{"id":${digits},"n":2}}`);
  expect((await edit("2512292042121000099")).status).toBe(422);
  expect((await edit("2512292042121000001")).status).toBe(200);
});
