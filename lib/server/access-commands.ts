import { text } from "node:stream/consumers";
import type { Command } from "commander";
import { addMember, issueKey, issueResetLink, unlinkSignOn } from "../access/commands";
import { plural } from "../platform/text";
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
  const added = await withInstallation(settings, () => addMember({ ...member, password }));
  const { organization, passwordLink, isReclaimed, revokedTokens } = added;
  if (added.isNewOrganization) {
    console.log(`Created the organization "${organization.name}", at /${organization.slug}.`);
  }
  console.log(`${member.email} is a member of ${organization.name}, as ${member.role}.`);
  if (!added.hasAdmin) console.log("It has no admin yet. Add one with --role admin.");
  if (revokedTokens > 0) {
    console.log(`The new password revoked their ${plural(revokedTokens, "personal token")}.`);
  }
  if (isReclaimed) {
    console.log(
      "Their earlier password and sign-ins have ended: a link that an organization sent does not prove an address.",
    );
  }
  if (passwordLink) console.log(`They set a password with this one-time link:\n  ${passwordLink}`);
}

async function memberResetPassword({ email }: { email: string }): Promise<void> {
  const link = await withInstallation(readSettings(process.env), () => issueResetLink(email));
  console.log(
    `${email} chooses a new password with this link. It works once, for a day:\n  ${link}`,
  );
  console.log("Using it signs them out everywhere and revokes their personal tokens.");
}

async function memberUnlink({ email }: { email: string }): Promise<void> {
  await withInstallation(readSettings(process.env), () => unlinkSignOn(email));
  console.log(`${email} is signed out. Whoever next signs on with that address gets the account.`);
}

async function keyCreate(options: Parameters<typeof issueKey>[0]): Promise<void> {
  console.log(await withInstallation(readSettings(process.env), () => issueKey(options)));
}

export function addAccessCommands(program: Command): void {
  const member = program.command("member").description("manage members");
  member
    .command("add")
    .description("add a member, or set an existing one's role and password")
    .requiredOption("--org <name>", "the organization's slug or name; it is created if new")
    .requiredOption("--email <address>", "what they sign in with")
    .requiredOption("--role <role>", "viewer, operator, manager or admin")
    .option("--name <name>", "the name shown beside their decisions")
    .option("--password-stdin", "read their password from standard input")
    .action(memberAdd);
  member
    .command("reset-password")
    .description("print a one-time link on which someone chooses a new password")
    .requiredOption("--email <address>", "what they sign in with")
    .action(memberResetPassword);
  member
    .command("unlink")
    .description("untie an account from its identity at the single sign-on provider")
    .requiredOption("--email <address>", "the account's address")
    .action(memberUnlink);

  program
    .command("key")
    .description("manage API keys")
    .command("create")
    .description("print a new key, alone on standard output")
    .requiredOption("--org <name>", "the organization's slug or name")
    .option("--agent <name>", "a key for one agent, created if new")
    .option("--fleet", "a key for many agents, named by the Holdpoint-Agent header")
    .option("--member <email>", "a personal token with that member's role")
    .option("--hook", "a token for the URL that takes Promptise's alerts, and nothing else")
    .option("--test", "with --agent: mark its escalations as tests")
    .action(keyCreate);
}
