import { Dice } from "@/demo/dice";
import { DAY_MS } from "@/lib/platform/clock";
import { AGENT_NAMES, ORG } from "./organization";
import { skewed, TOOLS, WORDS } from "./requests";
import type { Site } from "./site";
import type { Case } from "./timings";

const ZONES = ["UTC", "America/New_York", "Asia/Kolkata", "Europe/Berlin"];
const PAGES = [
  ...["snoozed", "history", "not-picked-up", "outcome-unknown", "findings", "dashboards/backlog"],
  ...[
    "standing-answers",
    "agents",
    "agents/agent-1",
    "agents/agent-1/history",
    "agents/agent-1/gate",
  ],
  ...["settings/members", "settings/routing", "settings/teams", "settings/flags"],
];

interface Listed {
  items: { id: string; group: string }[];
}

/** Every screen's reads, as an admin and as an operator who may not see everything. */
export async function screenCases(site: Site, size: number): Promise<Record<string, Case>> {
  const dice = new Dice(7);
  const agent = (): string => AGENT_NAMES[skewed(dice, AGENT_NAMES.length)] ?? "";
  const serial = (): number => 100_000 + dice.between(0, size - 1);
  const get =
    (path: () => string, adminOnly = false): Case =>
    () => {
      const [address, browser] = [path(), site.browsers[adminOnly ? 0 : dice.between(0, 1)] ?? {}];
      return () => site.send(address, browser);
    };
  const read = (path: () => string, adminOnly?: boolean): Case =>
    get(() => `/api/console/${ORG}/${path()}`, adminOnly);
  const list = (query: () => string): Case => read(() => `escalations?${query()}`);
  const daysAgo = (days: number): string => new Date(Date.now() - days * DAY_MS).toISOString();

  const sample = async (query: string): Promise<Listed["items"]> =>
    (await site.asMember<Listed>(`/escalations?limit=100&${query}`)).items;
  const items = [...(await sample("view=inbox")), ...(await sample(`to=${daysAgo(100)}`))];
  const filters = () => [
    ...["kind=approval", "kind=alert", "urgency=low", "assigned=me", "assigned=nobody"],
    ...["flag=long_pending", "flag=repeated", "flag=should_have_acted", "flag=rubber_stamping"],
    ...[`agent=${agent()}`, `agent=${agent()}&kind=blocker`, `tool=${dice.pick(TOOLS)}`],
  ];
  const searches = () => [
    ...[dice.pick(WORDS), `${dice.pick(WORDS)} ${dice.pick(WORDS)}`, dice.pick(TOOLS)],
    ...[
      `ORD-${serial()}`,
      `job-${serial()}`,
      `run-${(serial() >> 2).toString(36)}`,
      "zeppelin",
      "倉庫",
    ],
  ];
  const dashboard = (section: string, days: () => number): Case =>
    read(() => {
      const scope = dice.chance(0.3) ? `&agent=${agent()}` : "";
      return `metrics?section=${section}&from=${daysAgo(days() - dice.next())}&timeZone=${dice.pick(ZONES)}${scope}`;
    });
  const ranges = {
    "1 to 30 days": () => dice.pick([1, 7, 30, 30]),
    "90 days": () => 90,
    "365 days": () => 365,
  };

  return {
    "Inbox page": get(() => `/${ORG}/inbox`),
    "Inbox list, filtered": list(() => `view=inbox&${dice.pick(filters())}`),
    "History list, filtered": list(() => `view=history&${dice.pick(filters())}`),
    Badge: read(() => "counts"),
    Detail: read(() => `escalations/${dice.pick(items).id}`, true),
    "Detail, precedent": read(() => `escalations/${dice.pick(items).id}/precedent`, true),
    "Bulk, 100 side by side": read(
      () => `side-by-side?ids=${items.slice(0, 100).map(({ id }) => id)}`,
    ),
    "Search the inbox": list(() => `view=inbox&q=${encodeURIComponent(dice.pick(searches()))}`),
    "Search everything": list(() => `q=${encodeURIComponent(dice.pick(searches()))}`),
    "Search groups": read(() => `groups?q=${dice.pick(WORDS)}+${dice.pick(WORDS)}`),
    "Group page": get(() => `/${ORG}/groups/${dice.pick(items).group}`, true),
    Findings: read(() => `findings${dice.chance(0.3) ? `?agent=${agent()}` : ""}`),
    ...Object.fromEntries(PAGES.map((page) => [`Page ${page}`, get(() => `/${ORG}/${page}`)])),
    ...Object.fromEntries(
      Object.entries(ranges).flatMap(([range, days]) =>
        ["backlog", "overrides", "volume"].map((section) => [
          `Dashboard ${section}, ${range}`,
          dashboard(section, days),
        ]),
      ),
    ),
    "A figure's items": list(() => {
      const closed = `closedFrom=${daysAgo(dice.pick([7, 30, 90]))}&closedTo=${daysAgo(0)}&test=false`;
      const only = dice.pick(["overridden", "rule_decisions", "suggested", "bulk_decisions"]);
      return dice.pick([
        `${closed}&only=${only}`,
        `${closed}&only=${only}&agent=${agent()}`,
        `pendingAt=${daysAgo(dice.between(0, 30))}`,
      ]);
    }),
  };
}
