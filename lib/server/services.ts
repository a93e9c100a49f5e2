import { finishBackgroundWork } from "../background";
import { config } from "../config";
import { closeDatabase } from "../db";
import { startExpiring } from "../escalations/expire";
import { setClosing } from "../events/hub";
import { hearOtherProcesses } from "../events/subscribe";
import { startInsights } from "../insights/worker";
import { loadKeyring } from "../keyring";

const stoppers: (() => void | Promise<void>)[] = [];

/** Everything a serving process needs beside its HTTP server. */
export async function startServices(): Promise<void> {
  setClosing(false);
  await loadKeyring();
  stoppers.push(await hearOtherProcesses(), startExpiring(), startInsights(config().model));
}

/** Ends long polls and event streams, which would otherwise keep the HTTP server open. */
export function releaseWaiters(): void {
  setClosing(true);
}

export async function stopServices(): Promise<void> {
  for (const stop of stoppers.splice(0)) await stop();
  await finishBackgroundWork();
  await closeDatabase();
}
