import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, readFile, writeFile } from "node:fs/promises";
import { connect } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished } from "vitest";
import { isRoot } from "@/lib/server/embedded/account";
import { freePort } from "@/lib/server/free-port";
import { findProgram } from "@/scripts/debian.mjs";
import { dataFolder, PATIENTLY } from "@/tests/server/support";

export const run = promisify(execFile);

async function accepts(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** Runs a program until the test ends. Resolves once it listens. */
export async function serveForTest(
  program: string,
  parameters: string[],
  port: number,
  options = {},
) {
  const child = spawn(program, parameters, { stdio: ["ignore", "ignore", "pipe"], ...options });
  const ended = once(child, "exit");
  let complaints = "";
  child.stderr.on("data", (text) => {
    complaints += text;
  });
  onTestFinished(async () => {
    child.kill();
    await ended;
  });
  await expect.poll(async () => (await accepts(port)) || complaints, PATIENTLY).toBe(true);
}

/** Both programs give up root, and must still reach their files. */
async function sharedFolder(): Promise<string> {
  const folder = await dataFolder();
  await chmod(folder, 0o755);
  return folder;
}

/** In transaction mode, with so few sessions that every client has to share them. */
export async function startPgBouncer(databaseUrl: string): Promise<string> {
  const url = new URL(databaseUrl);
  const [folder, port] = [await sharedFolder(), await freePort()];
  await writeFile(join(folder, "users"), `"${url.username}" "${url.password}"\n`);
  const settings = `[databases]\n* = host=127.0.0.1 port=${url.port}\n[pgbouncer]
listen_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =
auth_type = scram-sha-256\nauth_file = ${folder}/users\npool_mode = transaction\ndefault_pool_size = 4\n`;
  await writeFile(join(folder, "pgbouncer.ini"), settings);
  const user = isRoot ? ["-u", "nobody"] : [];
  await serveForTest(findProgram("pgbouncer"), [...user, join(folder, "pgbouncer.ini")], port);
  return Object.assign(url, { port }).href;
}

/** The configuration that the manual gives, with its addresses filled in. */
export async function startNginx(port: number, upstreams: string[]): Promise<void> {
  const folder = await sharedFolder();
  const request = "req -x509 -newkey rsa:2048 -nodes -keyout holdpoint.key -out holdpoint.crt";
  const subject = "-subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1";
  await run("openssl", `${request} ${subject}`.split(" "), { cwd: folder });
  const site = (await readFile("deploy/nginx.conf", "utf8"))
    .replace(/10\.0\.0\.(\d):3000/g, (_all, place) => new URL(upstreams[place - 1]).host)
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replaceAll("/etc/ssl", folder);
  const spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (name) => `${name}_temp_path ${folder}/${name};`,
  );
  const main = `daemon off; pid ${folder}/pid; error_log stderr; events {} http { ${spools.join(" ")}\n${site} }`;
  await writeFile(join(folder, "nginx.conf"), main);
  await serveForTest(
    findProgram("nginx"),
    ["-e", "stderr", "-c", join(folder, "nginx.conf")],
    port,
  );
}
