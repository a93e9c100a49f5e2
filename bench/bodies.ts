const BODY_BYTES = 2048;
const DISTINCT_BODIES = 5000;
const WORDS =
  `order refund customer invoice shipment warehouse delayed damaged parcel carrier address
  payment declined policy limit account renewal discount contract region stock supplier return
  receipt balance credit the a was has not and for with after before twice today asked`.split(
    /\s+/,
  );

export const OPTIONS = ["Refund in full", "Offer store credit", "Decline"] as const;

/** Park and Miller's generator, so that every run and every contender gets the same bodies. */
let state = 1;
function randomBelow(limit: number): number {
  state = (state * 48_271) % 2_147_483_647;
  return state % limit;
}

function prose(length: number): string {
  let text = "";
  while (text.length < length) text += `${WORDS[randomBelow(WORDS.length)]} `;
  return text.slice(0, length);
}

function body(): string {
  const order = 100_000 + randomBelow(900_000);
  const request = {
    urgency: ["low", "normal", "high"][randomBelow(3)],
    questions: [{ question: `Order ${order}: ${prose(50)}?`, options: OPTIONS }],
    goal: prose(80 + randomBelow(80)),
    summary: prose(200 + randomBelow(200)),
    trigger: { source: "email", content: { order, total: randomBelow(50_000) / 100, text: "" } },
    attempts: Array.from({ length: 1 + randomBelow(3) }, (_, page) => ({
      tool: "search_orders",
      arguments: { order, page },
      result: { matches: randomBelow(20), note: prose(120) },
    })),
    run: { id: `run-${randomBelow(1_000_000_000)}` },
  };
  request.trigger.content.text = prose(BODY_BYTES - JSON.stringify(request).length);
  return JSON.stringify(request);
}

/** Made ahead, so that the load generator takes as little of the machine as it can. */
export const bodies = Array.from({ length: DISTINCT_BODIES }, () => Buffer.from(body()));
