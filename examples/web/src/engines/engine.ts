import { onDemand } from "../script";
import type { Ending, EngineName, Job, Progress, Reply } from "./protocol";

/** An engine in a worker. It loads on first use, and stays loaded unless a job is cut short. */
export class Engine {
  readonly #workerUrl: () => Promise<string>;
  #idleWorker?: Worker;

  constructor(
    readonly name: EngineName,
    readonly label: string,
    readonly extension: string,
  ) {
    this.#workerUrl = onDemand(`engines/${name}.js`, (source: string) =>
      URL.createObjectURL(new Blob([source], { type: "text/javascript" })),
    );
  }

  /** Rejects if the job is stopped, it fails or `report` throws. */
  async run(job: Job, stop: AbortSignal, report: (progress: Progress) => void): Promise<Ending> {
    // A user's program may leave anything behind, so its worker serves no other job.
    const shares = job.source === undefined;
    const idle = shares ? this.#idleWorker : undefined;
    if (idle) this.#idleWorker = undefined;
    const worker = idle ?? new Worker(await unlessStopped(this.#workerUrl(), stop));
    try {
      const ending = await unlessStopped(send(worker, job, report), stop);
      if (shares) this.#idleWorker ??= worker;
      return ending;
    } finally {
      // A busy worker reads no messages, so ending it is the only way to stop it.
      worker.onmessage = null;
      if (worker !== this.#idleWorker) worker.terminate();
    }
  }
}

export const PROLOG = new Engine("prolog", "Prolog", "pl");
export const ASP = new Engine("asp", "ASP", "lp");

function send(worker: Worker, job: Job, report: (progress: Progress) => void): Promise<Ending> {
  return new Promise((resolve, reject) => {
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(event.message ?? "its worker did not start"));
    };
    worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
      try {
        if (reply.type === "failed") throw new Error(reply.reason);
        if (reply.type === "finished") resolve(reply);
        else report(reply);
      } catch (error) {
        reject(error);
      }
    };
    worker.postMessage(job);
  });
}

function unlessStopped<T>(work: Promise<T>, stop: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    work.then(resolve, reject);
    stop.throwIfAborted();
    stop.addEventListener("abort", () => reject(stop.reason));
  });
}
