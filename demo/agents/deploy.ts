import type { Dice } from "../dice";
import type { Scenario, Story } from "../scenario";

const SERVICES = ["checkout", "search", "catalog", "notifications"];

function migration(dice: Dice): Story {
  const service = dice.pick(SERVICES);
  const release = `build-${dice.serial()}`;
  const command = `DB_PASSWORD=sample-only-7431 ./migrate up --service ${service} --to ${release} && kubectl rollout restart deploy/${service} | tee rollout.log`;
  const raise = {
    key: `${service}/${release}/migrate`,
    title: `Migrate ${service} to ${release} in production`,
    goal: `Release ${service} ${release}.`,
    action: { tool: "run_shell", arguments: { command, timeout_seconds: 600 } },
    trigger: {
      source: "merged change",
      content: `--- a/db/orders.sql\n+++ b/db/orders.sql\n@@ -12,3 +12,3 @@\n   customer_id uuid NOT NULL,\n-  coupon text,\n+  coupon_id uuid REFERENCES coupons,\n   total numeric NOT NULL`,
    },
    summary:
      "The migration **drops a column**. It passed on staging:\n\n- 4.2 s on 1.1 M rows\n- no locks held over 200 ms",
    attempts: [
      {
        tool: "run_shell",
        arguments: { command: `./migrate up --service ${service} --env staging` },
        result:
          "INFO  connected to staging\nINFO  applying orders_coupon_id\nWARN  212 rows have a coupon that matches none\nINFO  done in 4.2 s",
      },
    ],
    preconditions: ["No incident is open.", "Last night's backup finished."],
    labels: { team: "platform", service },
  };
  return {
    raise,
    answer: dice.chance(0.8)
      ? { verdict: "approve" }
      : { verdict: "reject", note: "Backfill those 212 coupons first." },
  };
}

function restart(dice: Dice): Story {
  const service = dice.pick(SERVICES);
  const replicas = dice.between(3, 14);
  const raise = {
    key: `scale-${dice.serial()}`,
    action: { tool: "scale_service", arguments: { service, replicas, environment: "production" } },
    trigger: {
      source: "monitor",
      content: { metric: "cpu_utilization", value: dice.between(78, 96), threshold: 75 },
    },
    labels: { team: "platform", service },
  };
  return { raise, answer: { verdict: "approve" }, reviewSeconds: 0.8 + dice.next() * 1.8 };
}

function lockedOut(dice: Dice): Story {
  const raise = {
    title: "Cannot push to the image registry",
    urgency: "high",
    gap: "capability",
    goal: `Release ${dice.pick(SERVICES)}.`,
    summary:
      "Every push is refused. The robot account's token seems to have expired, and I cannot make a new one.",
    trigger: {
      source: "pipeline",
      content:
        "ERROR push failed: unauthorized\n  at publishImage (release.js:88)\n  at main (release.js:14)",
    },
    attempts: [
      {
        tool: "push_image",
        arguments: { registry: "images.example.com" },
        error: "401 Unauthorized: token expired",
        count: 4,
      },
    ],
    labels: { team: "platform" },
  };
  return {
    raise,
    answer: { note: "The token is rotated. Read it from the vault again and retry." },
  };
}

function denied(dice: Dice): Story {
  const action = {
    tool: "delete_volume",
    arguments: { volume: `pv-${dice.between(100, 999)}`, environment: "production" },
  };
  return {
    raise: {
      kind: "record",
      gap: "authority",
      action,
      summary: "Deleting production volumes is forbidden, so I stopped the clean-up.",
    },
  };
}

export const DEPLOY: Scenario[] = [
  { agent: "deploy-agent", weight: 5, tell: migration },
  { agent: "deploy-agent", weight: 8, tell: restart },
  { agent: "deploy-agent", weight: 1, tell: lockedOut },
  { agent: "deploy-agent", weight: 1, tell: denied },
];
