import { expect, test } from "vitest";
import { inSeconds, passTime, serveApi } from "../support/api";
import { asking, catchUp, DAY, HOUR, idsOf, raiseMany } from "../support/insights";
import { APPROVAL, APPROVE, BLOCKER } from "../support/requests";
import { createTeam } from "../support/team";

serveApi();

test("the overview counts the three flags, and each count opens exactly its items", async () => {
  const { agent, member, newAgent, decided } = await createTeam();
  await agent.raise(BLOCKER);
  passTime(2 * DAY);
  const from = inSeconds(-HOUR);
  await raiseMany(agent, 3, asking("Reopen the ticket?"));
  await raiseMany(await newAgent("travel-bot"), 4, asking("Book the later flight?"));
  await raiseMany(await newAgent("trial-bot", { test: true }), 3, asking("Is this a test?"));
  await decided(APPROVAL, { ...APPROVE, feedback: ["could_have_acted"] });
  await catchUp();

  async function readCounts(scope = {}) {
    const query = new URLSearchParams({ section: "overview", from, ...scope });
    const { overview } = (await member.get(`/metrics?${query}`)).body;
    for (const { items, count } of Object.values(overview).flat()) {
      expect(await idsOf(member, items)).toHaveLength(count);
    }
    return [...overview.flags, ...overview.repeatedByAgent].map(
      ({ label, count }) => `${label} ${count}`,
    );
  }
  // The blocker was raised before the range, and is late all the same.
  expect(await readCounts()).toEqual([
    "Long pending 1",
    "Repeated 7",
    "Should have acted 1",
    "travel-bot 4",
    "billing-bot 3",
  ]);
  expect(await readCounts({ agent: "travel-bot" })).toEqual([
    "Long pending 0",
    "Repeated 4",
    "Should have acted 0",
    "travel-bot 4",
  ]);
});
