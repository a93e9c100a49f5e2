import { cp, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freePort } from "@/lib/server/free-port";
import { packageRoot } from "@/lib/server/paths";
import { dataFolder, PATIENTLY } from "@/tests/server/support";
import { inheritedVariables } from "@/tests/support/server-process";
import { ADD_ADMIN, expectCoreLoop, PASSWORD } from "./support/installations";
import { run, serveForTest } from "./support/programs";

const INSTALL = ["install", "--prefer-offline", "--no-audit", "--no-fund"];

// As in a user's shell, which has nothing of the npm and Vitest that run this suite.
const env = Object.fromEntries(
  Object.entries({ ...inheritedVariables(), ONNXRUNTIME_NODE_INSTALL: "skip" }).filter(
    ([name]) =>
      !/^(INIT_CWD|NODE_ENV|VITEST.*|npm_(command|lifecycle.*|package.*|config_(local_prefix|prefix|allow_scripts)))$/.test(
        name,
      ),
  ),
);

/** Starts the installed program, and takes it through the core loop and the console. */
async function expectToWork(program: string, variables: object) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const HOLDPOINT_DATA = await dataFolder();
  const options = {
    cwd: HOLDPOINT_DATA,
    env: { ...env, ...variables, PORT: port, HOLDPOINT_DATA, HOLDPOINT_MODEL: "off" },
  };
  await serveForTest(program, ["start"], port, options);
  await expect.poll(async () => (await fetch(`${url}/api/v1/health`)).status, PATIENTLY).toBe(200);
  const adding = run(program, ADD_ADMIN, options);
  adding.child.stdin.end(PASSWORD);
  await adding;
  const key = async (...owner: string[]) =>
    (await run(program, ["key", "create", "--org", "acme", ...owner], options)).stdout.trim();
  const keys = {
    agentKey: await key("--agent", "billing-bot"),
    memberKey: await key("--member", "ada@example.com"),
  };
  await expectCoreLoop(keys, url);

  const csrf = await fetch(`${url}/api/auth/csrf`);
  const cookieOf = (reply: Response) =>
    reply.headers
      .getSetCookie()
      .map((line) => line.split(";")[0])
      .join("; ");
  const signedIn = await fetch(`${url}/api/auth/callback/credentials`, {
    method: "POST",
    headers: { cookie: cookieOf(csrf) },
    body: new URLSearchParams({
      ...(await csrf.json()),
      email: "ada@example.com",
      password: PASSWORD,
    }),
    redirect: "manual",
  });
  const page = await (
    await fetch(`${url}/acme/settings/members`, { headers: { cookie: cookieOf(signedIn) } })
  ).text();
  expect(page).toContain("ada@example.com");
  for (const asset of [/\/_next\/static[^"]+\.js/.exec(page)[0], "/icon-192.png"]) {
    expect((await fetch(url + asset)).status, asset).toBe(200);
  }
  expect((await run(program, ["mcp-gate", "--help"], options)).stdout).toContain("hold its calls");
  return options;
}

test("the tarball installs as the Dockerfile does it, and runs on the packaged PostgreSQL", async () => {
  const folder = await dataFolder();
  await run("npm", ["pack", "--pack-destination", folder], {
    cwd: packageRoot,
    env,
    maxBuffer: 2 ** 26,
  });
  const [tarball] = await readdir(folder);
  const dockerfile = await readFile("Dockerfile", "utf8");
  expect(tarball).toMatch(/^holdpoint-.*\.tgz$/);
  await run("npm", [...INSTALL, "--global", "--prefix", folder, join(folder, tarball)], {
    cwd: folder,
    env,
  });

  const options = await expectToWork(join(folder, "bin", "holdpoint"), {
    HOLDPOINT_POSTGRES: "packaged",
  });
  expect(await readFile(join(options.cwd, "postgres", "PG_VERSION"), "utf8")).toBe("18\n");
  const [, ...check] = JSON.parse(/^HEALTHCHECK.* CMD (.*)$/m.exec(dockerfile)[1]);
  await run(process.execPath, check, options);
  await expect(run(process.execPath, check, { env: { PORT: await freePort() } })).rejects.toThrow();
});

test("a git URL installs into an empty folder, and runs", { timeout: 600_000 }, async () => {
  // A repository of the files as they are now, committed or not.
  const folder = await dataFolder();
  const [source, project] = [join(folder, "source"), join(folder, "project")];
  const listed = await run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  for (const file of listed.stdout.split("\0").filter(Boolean)) await cp(file, join(source, file));
  const author = "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false";
  for (const line of ["init", "add .", `${author} commit --quiet --message=test`]) {
    await run("git", line.split(" "), { cwd: source });
  }
  await mkdir(project);
  await writeFile(join(project, "package.json"), "{}");
  await run("npm", [...INSTALL, `git+file://${source}`], { cwd: project, env });
  await expectToWork(join(project, "node_modules", ".bin", "holdpoint"), {});
});
