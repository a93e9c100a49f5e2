import { type ChildProcess, fork } from "node:child_process";
import { constants, setPriority } from "node:os";
import { fileURLToPath } from "node:url";
import type { Config } from "../../platform/config";
import { log } from "../../platform/log";
import { shorten } from "../../platform/text";
import { type ModelReport, type ModelTasks, RETRY_MS } from "./protocol";
import { type ModelStatus, modelStatus } from "./status";

const LONGEST_REASON = 300;

export type ModelSettings = NonNullable<Config["model"]>;

type Status = Omit<ModelStatus, "model">;

function startProcess({ name, cacheFolder, entailment = "" }: ModelSettings): ChildProcess {
  // Tests run the source, and the server its bundle.
  const isSource = import.meta.url.endsWith(".ts");
  const entry = fileURLToPath(new URL(`model-process.${isSource ? "ts" : "js"}`, import.meta.url));
  const child = fork(entry, [name, cacheFolder, entailment], {
    execArgv: isSource ? ["--import", "tsx"] : [],
    serialization: "advanced",
    stdio: ["ignore", "ignore", "ignore", "ipc"],
  });
  if (child.pid) setPriority(child.pid, constants.priority.PRIORITY_LOW);
  return child;
}

/** The two models and the index of wordings, in another process, started again whenever it fails. */
export class GroupingModel {
  /** The latest revision of any wording that the index holds. */
  syncedTo = 0n;
  state: ModelStatus["state"] = "loading";
  /** The entailment model's name, while it is running. */
  checker: string | null = null;
  private child: ChildProcess | undefined;
  private retry: NodeJS.Timeout | undefined;
  private waiting: ((output?: unknown) => void) | undefined;

  constructor(
    readonly settings: ModelSettings,
    private readonly onSettled: () => void,
  ) {
    this.start();
  }

  /** One task at a time. Resolves to undefined if the process ends meanwhile. */
  run<Type extends keyof ModelTasks>(
    type: Type,
    input: ModelTasks[Type]["input"],
  ): Promise<ModelTasks[Type]["output"] | undefined> {
    return new Promise((resolve) => {
      this.waiting = resolve as (output?: unknown) => void;
      if (this.state === "ready") this.child?.send({ type, input });
      else resolve(undefined);
    });
  }

  stop(): void {
    clearTimeout(this.retry);
    this.child?.removeAllListeners("exit").kill("SIGKILL");
    this.child = undefined;
    this.waiting?.();
    this.setStatus({ state: "off" });
  }

  private setStatus(embedding: Status, entailment: Status = { state: "off" }): void {
    const { name, entailment: checker } = this.settings;
    this.state = embedding.state;
    this.checker = (entailment.state === "ready" && checker) || null;
    modelStatus().current = {
      embedding: { ...embedding, model: name },
      entailment: checker ? { ...entailment, model: checker } : { state: "off" },
    };
  }

  private start(): void {
    this.setStatus({ state: "loading" }, { state: "loading" });
    this.syncedTo = 0n;
    this.child = startProcess(this.settings)
      .on("message", (report: ModelReport) => this.hear(report))
      .on("error", ({ message }) => this.fail(message))
      .on("exit", () => this.fail("Its process ended."));
  }

  private hear(report: ModelReport): void {
    if (!this.child) return;
    if (report.type === "done") this.waiting?.(report.output);
    else if (report.type === "failed") this.fail(report.reason);
    else this.becomeReady(report.entailmentFailure);
  }

  private becomeReady(failure?: string): void {
    const reason = failure && shorten(failure, LONGEST_REASON);
    const isRepeatedFailure = this.state === "ready" && failure !== undefined;
    this.setStatus(
      { state: "ready" },
      failure === undefined ? { state: "ready" } : { state: "failed", reason },
    );
    if (isRepeatedFailure) return;
    if (!this.checker) {
      log()[reason ? "warn" : "info"](
        { model: this.settings.entailment, reason },
        "The entailment model is not running, so rewordings are grouped only when a person confirms them",
      );
    }
    this.onSettled();
  }

  private fail(failure: string): void {
    if (!this.child) return;
    const reason = shorten(failure, LONGEST_REASON);
    this.stop();
    this.setStatus({ state: "failed", reason });
    log().warn(
      { model: this.settings.name, reason },
      "The embedding model is not running, so rewordings are neither grouped nor offered",
    );
    this.retry = setTimeout(() => this.start(), RETRY_MS);
    this.onSettled();
  }
}
