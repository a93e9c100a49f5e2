import { once } from "node:events";
import { createSetupLink, isSetUp } from "../access/setup";
import { config } from "../platform/config";
import { log } from "../platform/log";
import { loadApplication } from "./application";
import { CommandError, messageOf } from "./command-error";
import { withInstallation } from "./installation";
import { listen } from "./listener";
import { releaseWaiters, startServices } from "./services";
import type { ServerSettings } from "./settings";

/** Builds the console if its sources changed. Only a clone has sources. */
export type BuildConsole = (signal: AbortSignal) => Promise<void>;

export interface StartOptions {
  dev?: boolean;
  buildConsole?: BuildConsole;
  /** Runs beside the server, from before its first request until after its last. */
  companion?: () => Promise<{ greeting: string; stop(): Promise<void> }>;
}

async function firstStep(): Promise<string | null> {
  if (config().passwordsOff) {
    return (await isSetUp()) ? null : "Add the first admin with `holdpoint member add`.";
  }
  const link = await createSetupLink();
  return link && `Create the first admin with this one-time link:\n  ${link}`;
}

async function greet(url: string, greeting: string | undefined): Promise<void> {
  const invitation = await firstStep();
  // One write, so that whoever sees the first line has the link too.
  console.log([`\nHoldpoint is ready at ${url}`, invitation, greeting].filter(Boolean).join("\n"));
}

async function serve(
  settings: ServerSettings,
  options: StartOptions,
  stop: AbortSignal,
): Promise<void> {
  const { dev = false } = options;
  const stopped = once(stop, "abort");
  stop.throwIfAborted();
  // Whatever can be wrong with the settings shows before the slow build.
  await startServices().catch((error) => {
    if (!messageOf(error).includes("unsupported startup parameter")) throw error;
    throw new CommandError("DATABASE_URL names a pooler. Set DATABASE_DIRECT_URL as well.");
  });
  const listener = await listen(settings.host, settings.port);
  if (!dev) {
    await options.buildConsole?.(stop).catch((error) => {
      stop.throwIfAborted();
      throw new CommandError(messageOf(error));
    });
  }

  const application = await loadApplication(settings, listener.server, dev);
  const companion = await options.companion?.();
  try {
    listener.serve(application.handle);
    await greet(settings.url, companion?.greeting);
    await stopped;
    console.log("Stopping…");
  } finally {
    releaseWaiters();
    await listener.close();
    await companion?.stop();
    await application.close();
  }
}

/** Serves until told to stop. */
export async function startServer(settings: ServerSettings, options: StartOptions): Promise<void> {
  log().level = settings.logLevel;
  const stopping = new AbortController();
  let failure: unknown;
  // Never `once`: under npm, one Ctrl-C arrives twice, and the second would kill the process.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => stopping.abort());

  function onLost(error: unknown): void {
    failure = error;
    stopping.abort();
  }

  console.log(
    settings.databaseUrl
      ? "Connecting to the database…"
      : `Starting the database in ${settings.dataFolder}…`,
  );
  try {
    await withInstallation(settings, () => serve(settings, options, stopping.signal), { onLost });
  } catch (error) {
    const interrupted = error instanceof Error && error.name === "AbortError";
    if (!interrupted) throw error;
  }
  if (failure) throw failure;
}
