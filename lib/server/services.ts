import { startSocketMode } from "../api/slack/socket-mode";
import { finishBackgroundWork } from "../background";
import { config } from "../config";
import { closeDatabase } from "../db";
import { skipBarred } from "../deliveries/sight";
import { startDelivering } from "../deliveries/worker";
import { expireDue } from "../escalations/expire";
import { forgetOldCalls } from "../escalations/gate/forget";
import { climbDue } from "../escalations/routing/ladder";
import { readNotice } from "../escalations/routing/notice";
import { rehomeStranded } from "../escalations/routing/rehome";
import { forgetOldRuleUses } from "../escalations/standing-answers/limits";
import { lapseDue } from "../escalations/teamwork/lapse";
import { setClosing } from "../events/hub";
import { hearOtherProcesses } from "../events/subscribe";
import { FILED_AFTER_SECONDS, fileClosed, rewriteSearchWords } from "../insights/filing";
import { keepLedgersReady } from "../insights/ledger/ledger";
import { startInsights } from "../insights/worker";
import { followRestore, loadKeyring } from "../keyring";
import { startMonitoring } from "../monitoring";
import { eraseKeptSummaries } from "../records/erase-summaries";
import { clearOldEvidence } from "../records/retention";
import { startSweeping } from "../timer";

const MINUTE_MS = 60_000;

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
    startSweeping("reassign escalations", "access", rehomeStranded),
    startSweeping("forget old calls", "retention", forgetOldCalls),
    startSweeping("forget old uses of rules", "retention", forgetOldRuleUses),
    startSweeping("clear old evidence", "retention", clearOldEvidence),
    startSweeping("erase kept summaries", "retention", eraseKeptSummaries),
    startSweeping("follow a restore", "access", followRestore, 0),
    startSweeping("keep figures ready", "insights", keepLedgersReady, MINUTE_MS),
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
