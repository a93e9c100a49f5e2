import type { Tab } from "../shell/page-header";

export function agentTabs(name: string): Tab[] {
  return [
    { label: "Inbox", path: `agents/${name}` },
    { label: "History", path: `agents/${name}/history` },
    { label: "Gate", path: `agents/${name}/gate` },
    { label: "Numbers", path: `dashboards/overview?agent=${name}` },
    { label: "Connect", path: `agents/${name}/connect` },
    { label: "Settings", path: `agents/${name}/settings` },
  ];
}
