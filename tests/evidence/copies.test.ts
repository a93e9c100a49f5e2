import fc from "fast-check";
import { expect, test } from "vitest";
import { reviewEscalation } from "@/lib/answering/review";
import { PhraseFinder } from "@/lib/evidence/phrase-finder";
import { SEED } from "../properties/json-text";
import { serveApi } from "../support/api";
import { makeIban } from "../support/ibans";
import { APPROVE, approvalOf, editTo } from "../support/requests";
import { everythingStored } from "../support/stored";
import { createTeam } from "../support/team";

serveApi();

test.each([
  ["a password", { password: "zebra9!Quartz" }, "zebra9!Quartz", []],
  ["a value at a path", { patient: "Ida Pfeiffer" }, "Ida Pfeiffer", ["/action/arguments/patient"]],
  ["a number at a path", { ssn: 900123456 }, 900123456, ["/action/arguments/ssn"]],
  [
    "a part of an object",
    { home: { street: "7 Yak Lane" } },
    "7 Yak Lane",
    ["/action/arguments/home"],
  ],
])(
  "every copy of %s is hidden from people, and none from the agent",
  async (_, given, value, sensitive) => {
    const { agent, member } = await createTeam();
    const text = `It was ${value}.`;
    const ask = {
      title: text,
      ...approvalOf({ first: text, ...given, again: [value], [text]: 1 }),
      labels: { about: text },
      sensitive,
    };
    const { id } = await agent.raise({
      ...ask,
      summary: text.toUpperCase(),
      attempts: [{ tool: "get", result: `/find?q=${encodeURIComponent(value)}` }],
      remark: text,
    });
    await member.perform("note", id, { note: text });
    const edited = { ...(await member.read(id)).action.arguments, added: text };
    await member.perform("answer", id, { ...editTo(edited), note: text });
    const call = await agent.perform("redeem", id, { holder: "one" });
    expect(call.arguments).toEqual({ ...ask.action.arguments, added: text });
    const own = await agent.perform("result", id, { status: "succeeded", detail: { text, value } });
    expect(own).toMatchObject({ ...ask, decision: { note: text } });

    const seen =
      JSON.stringify(await reviewEscalation(member.actor, id)) + (await everythingStored());
    expect(seen).not.toMatch(/zebra9|pfeiffer|900123456|yak.{1,3}lane/i);
  },
);

test("short and common values are hidden only where they stand", async () => {
  const { agent, decided, member } = await createTeam();
  const rest = { amount: 5, notify: true, text: "5 is true for Ida, not Florida, at 1815" };
  const { id } = await decided(
    {
      ...approvalOf({ age: 5, ill: true, says: "true", name: "Ida", born: 1815, ...rest }),
      sensitive: ["age", "ill", "says", "name", "born"].map((key) => `/action/arguments/${key}`),
    },
    APPROVE,
  );
  await agent.perform("redeem", id, { holder: "one" });
  await agent.perform("result", id, { status: "succeeded", detail: "5 true 1815 18150" });
  const { action, result } = await member.read(id);
  expect(action.arguments).toMatchObject({
    ...rest,
    text: expect.stringMatching(/^5 is true for \[hidden: .+\], not Florida, at 1815$/),
  });
  expect(result.detail).toMatch(/^5 true \[hidden: .+\] 18150$/);
});

test("words in the evidence cannot hide what is being approved", async () => {
  const { agent, member } = await createTeam();
  const given = {
    command: "shutdown now",
    path: "/srv/Data1x",
    host: "prod-db-01",
    amount: 250000,
    iban: makeIban(0).replaceAll(" ", ""),
  };
  const planted = Object.values(given).map((value) => `password="${value}"`);
  const call = approvalOf(given);
  const { id } = await agent.raise({ ...call, trigger: { content: planted } });
  expect((await member.read(id)).action).toEqual(call.action);

  const hidden = await agent.raise({
    ...call,
    trigger: { content: given },
    sensitive: ["/trigger/content"],
  });
  expect((await member.read(hidden.id)).action).toEqual(call.action);
});

test("a hidden value that is also the name of a field leaves the request whole", async () => {
  const { agent, member } = await createTeam();
  const request = { ...approvalOf(["arguments"]), sensitive: ["/action/arguments/0"] };
  expect((await member.read((await agent.raise(request)).id)).action.arguments).toHaveLength(1);
});

test("all of each phrase is found wherever it stands, however long it is", () => {
  const words = (maxLength) =>
    fc.array(fc.constantFrom("a", "b", "-"), { minLength: 1, maxLength, size: "max" });
  const isCovered = fc.property(
    words(5),
    fc.array(words(40), { minLength: 1 }),
    (before, phrases) => {
      const finder = new PhraseFinder();
      for (const phrase of phrases) finder.add(phrase.join(" "), {});
      const text = [...before, ...phrases[0]].join(" ");
      const found = finder.find(text);
      for (let place = before.length * 2; place < text.length; place++) {
        expect(found.some(({ start, end }) => start <= place && place < end)).toBe(true);
      }
    },
  );
  fc.assert(isCovered, { seed: SEED });
});
