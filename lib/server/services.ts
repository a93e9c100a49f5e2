import { readNotice } from "../answering/read-notice";
import { startSocketMode } from "../api/slack/socket-mode";
import { startDelivering } from "../deliveries/worker";
import { expireDueEscalations } from "../escalations/expire";
import { forgetOldCalls } from "../gate/forget";
import { FILED_AFTER_SECONDS, fileClosed, rewriteSearchWords } from "../insights/filing";
import { startInsights } from "../insights/worker";
import { finishBackgroundWork } from "../platform/background";
import { config } from "../platform/config";
import { closeDatabase } from "../platform/db";
import { setShuttingDown } from "../platform/events/hub";
import { listenToOtherProcesses } from "../platform/events/subscribe";
import { followRestore, loadKeyring } from "../platform/keyring";
import { startMonitoring } from "../platform/monitoring";
import { startSweeping } from "../platform/timer";
import { eraseKeptSummaries } from "../records/erase-summaries";
import { clearOldEvidence } from "../records/retention";
import { skipBarredDeliveries } from "../routing/barred-deliveries";
import { climbDueLadders } from "../routing/ladder";
import { reassignUnowned } from "../routing/reassign-unowned";
import { forgetOldRuleUses } from "../standing-answers/limits";
import { endDueClaimsAndSnoozes } from "../teamwork/lapse";

const stoppers: (() => void | Promise<void>)[] = [];

/** Everything a serving process needs beside its HTTP server. */
export async function startServices(): Promise<void> {
  setShuttingDown(false);
  await loadKeyring();
  if (config().metricsToken) await startMonitoring();
  stoppers.push(
    await listenToOtherProcesses(),
    startSweeping("expire escalations", "expiry", expireDueEscalations),
    startSweeping("climb ladders", "ladder", climbDueLadders),
    startSweeping("end claims and snoozes", "lapse", endDueClaimsAndSnoozes),
    startSweeping("file what has closed", "filing", fileClosed, FILED_AFTER_SECONDS * 1000),
    startSweeping("rewrite search words", "retention", rewriteSearchWords),
    startSweeping("reassign escalations", "settings", reassignUnowned),
    startSweeping("forget old calls", "retention", forgetOldCalls),
    startSweeping("forget old uses of rules", "retention", forgetOldRuleUses),
    startSweeping("clear old evidence", "retention", clearOldEvidence),
    startSweeping("erase kept summaries", "retention", eraseKeptSummaries),
    startSweeping("follow a restore", "settings", followRestore, 0),
    startInsights(config().model),
    startDelivering({ readNotice, skipBarred: skipBarredDeliveries }),
    startSocketMode(),
  );
}

/** Ends long polls and event streams, which would otherwise keep the HTTP server open. */
export function releaseWaiters(): void {
  setShuttingDown(true);
}

export async function stopServices(): Promise<void> {
  for (const stop of stoppers.splice(0)) await stop();
  await finishBackgroundWork();
  await closeDatabase();
}
