import { listOrganizationsOf } from "../access/organizations";
import { findSignedInPerson } from "../access/sign-ins";
import { isCutOff, isShuttingDown, subscribe } from "../platform/events/hub";

const HEARTBEAT_MS = 15_000;
const QUIET_MS = 80;

/** Passes the first call on at once, and folds a burst into one more each quiet period. */
function throttled(send: () => void): () => void {
  let quiet = false;
  let owed = false;
  return function call(): void {
    owed = quiet;
    if (quiet) return;
    quiet = true;
    send();
    setTimeout(() => {
      quiet = false;
      if (owed) call();
    }, QUIET_MS).unref();
  };
}

/**
 * Server-sent events for one browser. They say only which organization changed, or `*` for any;
 * the browser then reads what it shows, so there is nothing to replay after a gap. `?` says that the
 * database is away.
 */
export function changeStream(signInId: string, hangUp: AbortSignal): ReadableStream<Uint8Array> {
  let open = true;
  let stops: (() => void)[] = [];
  let organizationStops: (() => void)[] = [];

  function release(): void {
    open = false;
    for (const stop of [...stops, ...organizationStops]) stop();
  }

  return new ReadableStream({
    cancel: release,
    start(controller) {
      function send(data: string): void {
        if (open) controller.enqueue(Buffer.from(`data: ${data}\n\n`));
      }
      function close(): void {
        if (open) controller.close();
        release();
      }
      async function follow(): Promise<void> {
        const person = await findSignedInPerson(signInId);
        const organizations = person ? await listOrganizationsOf(person) : [];
        if (!open) return;
        for (const stop of organizationStops) stop();
        organizationStops = organizations.map(({ id, slug }) =>
          subscribe(
            `organization:${id}`,
            throttled(() => send(slug)),
          ),
        );
        send("*");
        if (!person) close();
      }
      const refollow = (): void => void follow().catch(close);

      const heartbeat = setInterval(() => send(isCutOff() ? "?" : "."), HEARTBEAT_MS);
      stops = [
        subscribe("settings", refollow),
        subscribe("outage", () => isCutOff() && send("?")),
        subscribe("shutdown", close),
        () => clearInterval(heartbeat),
      ];
      hangUp.addEventListener("abort", release);
      if (isShuttingDown() || hangUp.aborted) close();
      else refollow();
    },
  });
}
