import type { Job, Reply } from "../protocol";

export function reply(message: Reply): void {
  postMessage(message);
}

export function print(line: string): void {
  reply({ type: "output", line });
}

/** Answers the page's jobs. `prepare` loads what a job needs, and gives the search to be timed. */
export function serve(prepare: (job: Job) => Promise<() => void>): void {
  self.onmessage = async ({ data: job }: MessageEvent<Job>) => {
    try {
      const search = await prepare(job);
      reply({ type: "started" });
      const start = performance.now();
      search();
      reply({ type: "finished", milliseconds: performance.now() - start });
    } catch (error) {
      reply({ type: "failed", reason: error instanceof Error ? error.message : String(error) });
    }
  };
}
