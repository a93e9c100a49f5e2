import { type ChildProcess, fork } from "node:child_process";
import { constants, setPriority } from "node:os";
import { fileURLToPath } from "node:url";
import type { Config } from "../../config";
import { shorten } from "../../text";
import type { Place, Report, Task } from "./protocol";
import { type ModelStatus, modelStatus } from "./status";

const RETRY_MS = 5 * 60_000;

export type ModelSettings = NonNullable<Config["model"]>;

function startProcess({ name, cacheFolder }: ModelSettings): ChildProcess {
  // Tests run the source, and the server its bundle.
  const isSource = import.meta.url.endsWith(".ts");
  const entry = fileURLToPath(new URL(`model-process.${isSource ? "ts" : "js"}`, import.meta.url));
  const child = fork(entry, [name, cacheFolder], {
    execArgv: isSource ? ["--import", "tsx"] : [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  if (child.pid) setPriority(child.pid, constants.priority.PRIORITY_LOW);
  return child;
}

/** The embedding model and its index, in another process, started again whenever it fails. */
export class Model {
  /** The latest revision of any group that the index holds. Undefined while it holds none. */
  syncedTo: bigint | undefined;
  private child: ChildProcess | undefined;
  private retry: NodeJS.Timeout | undefined;
  private waiting: ((placed?: Place[]) => void) | undefined;

  constructor(
    readonly settings: ModelSettings,
    private readonly onSettled: () => void,
  ) {
    this.start();
  }

  get state(): ModelStatus["state"] {
    return modelStatus().current.state;
  }

  /** One task at a time. Resolves to nothing if the process ends meanwhile. */
  run(task: Task): Promise<Place[] | undefined> {
    return new Promise((resolve) => {
      this.waiting = resolve;
      if (!this.child) resolve(undefined);
      this.child?.send(task);
    });
  }

  stop(): void {
    clearTimeout(this.retry);
    this.child?.removeAllListeners("exit").kill("SIGKILL");
    this.child = undefined;
    this.waiting?.();
    this.setStatus("off");
  }

  private setStatus(state: ModelStatus["state"], reason?: string): void {
    modelStatus().current = { state, model: this.settings.name, reason };
  }

  private start(): void {
    this.setStatus("loading");
    this.syncedTo = undefined;
    this.child = startProcess(this.settings)
      .on("message", (report: Report) => this.hear(report))
      .on("error", ({ message }) => this.fail(message))
      .on("exit", () => this.fail("Its process ended."));
  }

  private hear(report: Report): void {
    if (report.type === "placed") {
      this.waiting?.(report.placed);
    } else if (report.type === "failed") {
      this.fail(report.reason);
    } else {
      this.setStatus("ready");
      this.onSettled();
    }
  }

  private fail(reason: string): void {
    if (!this.child) return;
    this.stop();
    this.setStatus("failed", shorten(reason, 300));
    this.retry = setTimeout(() => this.start(), RETRY_MS);
    this.onSettled();
  }
}
