import type { EngineName, Job, Progress, Reply } from "./protocol";
import { loadWorkerUrl } from "./worker-url";

/** An engine in a worker. It loads on first use, and stays loaded unless a job is cut short. */
export class Engine {
  #url?: Promise<string>;
  #idleWorker?: Worker;

  constructor(
    readonly name: EngineName,
    readonly label: string,
  ) {}

  /** Gives the job's milliseconds. Rejects if it is stopped, it fails or `report` throws. */
  async run(job: Job, stop: AbortSignal, report: (progress: Progress) => void): Promise<number> {
    const worker = this.#idleWorker ?? new Worker(await unlessStopped(this.#load(), stop));
    this.#idleWorker = undefined;
    try {
      const milliseconds = await unlessStopped(send(worker, job, report), stop);
      this.#idleWorker = worker;
      return milliseconds;
    } catch (error) {
      // A busy worker reads no messages, so ending it is the only way to stop it.
      worker.onmessage = null;
      worker.terminate();
      throw error;
    }
  }

  #load(): Promise<string> {
    this.#url ??= loadWorkerUrl(this.name).catch((error) => {
      this.#url = undefined;
      throw error;
    });
    return this.#url;
  }
}

export const PROLOG = new Engine("prolog", "Prolog");
export const ASP = new Engine("asp", "ASP");

function send(worker: Worker, job: Job, report: (progress: Progress) => void): Promise<number> {
  return new Promise((resolve, reject) => {
    worker.onerror = (event) => reject(new Error(event.message ?? "its worker did not start"));
    worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
      try {
        if (reply.type === "failed") throw new Error(reply.reason);
        if (reply.type === "finished") resolve(reply.milliseconds);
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
