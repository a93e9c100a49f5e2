import { expect, test } from "vitest";
import { serveApi } from "@/tests/support/api";
import { choosing } from "@/tests/support/insights";
import { Holdpoint } from "../typescript/src";
import { APPROVE, openConsole } from "./support/console";

serveApi();

async function connect() {
  const office = await openConsole();
  const sent: string[] = [];
  const holdpoint = new Holdpoint({
    url: office.variables.HOLDPOINT_URL,
    key: office.variables.HOLDPOINT_KEY,
    fetch(url, request) {
      sent.push(String(url));
      return fetch(url, request);
    },
  });
  return { ...office, holdpoint, sent };
}

test.each(["title", "summary"])(
  "asks that differ only in their %s get their own answers, also in another order",
  async (field) => {
    const { holdpoint, pending, answer, list } = await connect();
    const askAll = (orders: string[]) =>
      holdpoint.run("ticket", async () => {
        const question = { question: "Approve this refund?", options: ["Yes", "No"] };
        const replies = orders.map((order) => holdpoint.ask({ ...question, [field]: order }));
        return (await Promise.all(replies)).map(({ answers }) => answers[0].selected[0]);
      });
    const first = askAll(["12 EUR", "90,000 EUR"]);
    for (const one of await pending(2)) {
      await answer(one.id, choosing(one[field] === "12 EUR" ? "Yes" : "No"));
    }
    expect(await first).toEqual(["Yes", "No"]);
    expect(await askAll(["90,000 EUR", "12 EUR"])).toEqual(["No", "Yes"]);
    expect(await list()).toHaveLength(2);
  },
);

test("a call with new evidence is asked anew, unless it has already run", async () => {
  const { holdpoint, pending, answer, list } = await connect();
  let runs = 0;
  const refund = holdpoint.gated("refund", () => runs++);
  const attempt = async (summary: string) =>
    (await holdpoint.run("ticket", () => refund({ amount: 5 }, { summary, wait: 0 }))).status;
  await attempt("First account");
  await answer((await pending())[0].id, APPROVE);
  expect(await attempt("Second account")).toBe("pending");
  await answer((await pending())[0].id, APPROVE);
  expect(await attempt("Second account")).toBe("ran");
  expect(await attempt("First account")).toBe("refused");
  expect(await attempt("Third account")).toBe("refused");
  expect([runs, (await list()).length]).toEqual([1, 2]);
});

test("a restarted run makes one request a call, and runs nothing irreversible again", async () => {
  const { holdpoint, configure, sent } = await connect();
  await configure({ capabilities: { look: "allow", send: "allow" }, irreversible: ["send"] });
  let emails = 0;
  const look = holdpoint.gated("look", () => "found");
  const send = holdpoint.gated("send", () => emails++);
  for (const first of [0, 100]) {
    sent.length = 0;
    await holdpoint.run("ticket", async () => {
      for (let order = first; order < first + 100; order++) await look({ order });
      await send({ to: "Dana" }, { title: `Worded anew, ${first}` });
    });
    expect(sent).toHaveLength(103);
  }
  expect(emails).toBe(1);
});

test("the cost of an edited call is worked out again", async () => {
  const { holdpoint, configure, answerNext, pending } = await connect();
  await configure({ limits: { costPerDay: 100 } });
  const buy = holdpoint.gated("buy", ({ seats }) => seats, {
    details: ({ seats }) => ({ cost: seats * 10 }),
  });
  const buying = buy({ seats: 1 });
  await answerNext({ verdict: "edit", arguments: { seats: 900 } });
  expect((await pending())[0].alert.details.value).toBe(9000);
  await answerNext({ verdict: "resume", limit: 10_000 });
  expect(await buying).toMatchObject({ status: "ran", value: 900 });
});
