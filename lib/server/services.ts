import { readNotice } from "../answering/read-notice";
import { startSocketMode } from "../api/slack/socket-mode";
import { startDelivering } from "../deliveries/worker";
import { expireDue } from "../escalations/expire";
import { forgetOldCalls } from "../gate/forget";
import { FILED_AFTER_SECONDS, fileClosed, rewriteSearchWords } from "../insights/filing";
import { startInsights } from "../insights/worker";
import { finishBackgroundWork } from "../platform/background";
import { config } from "../platform/config";
import { closeDatabase } from "../platform/db";
import { setClosing } from "../platform/events/hub";
import { hearOtherProcesses } from "../platform/events/subscribe";
import { followRestore, loadKeyring } from "../platform/keyring";
import { startMonitoring } from "../platform/monitoring";
import { startSweeping } from "../platform/timer";
import { eraseKeptSummaries } from "../records/erase-summaries";
import { clearOldEvidence } from "../records/retention";
import { skipBarred } from "../routing/barred-deliveries";
import { climbDue } from "../routing/ladder";
import { rehomeStranded } from "../routing/rehome";
import { forgetOldRuleUses } from "../standing-answers/limits";
import { lapseDue } from "../teamwork/lapse";

const stoppers: (() => void | Promise<void>)[] = [];

/** Everything a serving process needs beside its HTTP server. */
export async function startServices(): Promise<void> {
  setClosing(false);
  await loadKeyring();
  if (config().metricsToken) await startMonitoring();
  stoppers.push(
    await hearOtherProcesses(),
    startSweeping("expire escalations", "expiry", expireDue),
    startSweeping("climb ladders", "ladder", climbDue),
    startSweeping("end claims and snoozes", "lapse", lapseDue),
    startSweeping("file what has closed", "filing", fileClosed, FILED_AFTER_SECONDS * 1000),
    startSweeping("rewrite search words", "retention", rewriteSearchWords),
    startSweeping("reassign escalations", "settings", rehomeStranded),
    startSweeping("forget old calls", "retention", forgetOldCalls),
    startSweeping("forget old uses of rules", "retention", forgetOldRuleUses),
    startSweeping("clear old evidence", "retention", clearOldEvidence),
    startSweeping("erase kept summaries", "retention", eraseKeptSummaries),
    startSweeping("follow a restore", "settings", followRestore, 0),
    startInsights(config().model),
    startDelivering({ readNotice, skipBarred }),
    startSocketMode(),
  );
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
