import { text } from "node:stream/consumers";
import type { Command } from "commander";
import { addMember, issueKey } from "../access/commands";
import { withInstallation } from "./installation";
import { readSettings } from "./settings";

type MemberOptions = Parameters<typeof addMember>[0] & { passwordStdin?: boolean };

async function readPassword(): Promise<string> {
  if (process.stdin.isTTY) console.error("Type the password, then Enter and Ctrl-D.");
  return (await text(process.stdin)).replace(/\r?\n$/, "");
}

async function memberAdd({ passwordStdin, ...member }: MemberOptions): Promise<void> {
  const settings = readSettings(process.env);
  const password = passwordStdin ? await readPassword() : undefined;
  const { passwordLink, isReclaimed } = await withInstallation(settings, () =>
    addMember({ ...member, password }),
  );
  console.log(`${member.email} is a member of ${member.org}, as ${member.role}.`);
  if (isReclaimed) {
    console.log(
      "Their earlier password and sign-ins have ended: an invitation does not prove an address.",
    );
  }
  if (passwordLink) console.log(`They set a password with this one-time link:\n  ${passwordLink}`);
}

async function keyCreate(options: Parameters<typeof issueKey>[0]): Promise<void> {
  console.log(await withInstallation(readSettings(process.env), () => issueKey(options)));
}

export function addAccessCommands(program: Command): void {
  program
    .command("member")
    .description("manage members")
    .command("add")
    .description("add a member, or set an existing one's role and password")
    .requiredOption("--org <slug>", "the organization, created if new")
    .requiredOption("--email <address>", "what they sign in with")
    .requiredOption("--role <role>", "viewer, operator, manager or admin")
    .option("--name <name>", "the name shown beside their decisions")
    .option("--password-stdin", "read their password from standard input")
    .action(memberAdd);

  program
    .command("key")
    .description("manage API keys")
    .command("create")
    .description("print a new key, alone on standard output")
    .requiredOption("--org <slug>", "the organization")
    .option("--agent <name>", "a key for one agent, created if new")
    .option("--fleet", "a key for many agents, named by the Holdpoint-Agent header")
    .option("--member <email>", "a personal token with that member's role")
    .option("--hook", "a token for the URL that takes Promptise's alerts, and nothing else")
    .option("--test", "with --agent: mark its escalations as tests")
    .action(keyCreate);
}
