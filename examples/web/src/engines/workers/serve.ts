/** A worker's side of the protocol. All that it sends is rationed, as a flood would stall Stop. */

import { shortened } from "../../words";
import type { Ending, Job, Problem, Reply, Rows } from "../protocol";

const RATIONS = { lines: 2000, characters: 200_000, warning: 20, error: 20 };
const LONGEST_PRINTED_LINE = 5000;
/** Beyond so many milliseconds, warming up is a small part of a time. */
const LONGEST_RETIMED = 1000;

let left = { ...RATIONS };
let isMuted = false;
let firstError: Problem | undefined;

function reply(message: Reply): void {
  if (!isMuted) postMessage(message);
}

export function print(text: string): void {
  if (left.lines <= 0) return;
  const line = shortened(text, LONGEST_PRINTED_LINE);
  reply({ type: "output", line });
  left.characters -= line.length;
  left.lines = left.characters > 0 ? left.lines - 1 : 0;
  if (!left.lines) reply({ type: "output", line: "… The rest is left out." });
}

export function answer(rows: Rows): void {
  reply({ type: "answer", rows });
}

/** After an error the job fails, however the engine goes on. */
export function complain({ severity, line, text }: Problem): void {
  const problem = { severity, line, text: shortened(text.trim(), 400) };
  if (severity === "error") firstError ??= problem;
  if (left[severity]-- > 0) reply({ type: "problem", problem });
}

export function throwAnyError(): void {
  if (!firstError) return;
  const gist = firstError.text.replace(/\s+/g, " ").replace(/\.$/, "");
  throw new Error(firstError.line ? `line ${firstError.line}: ${gist}` : gist);
}

/** Searches from one of a job's inputs. Gives whether it ended at a limit. */
type Search = (input: string) => boolean;

/**
 * Answers the page's jobs. `prepare` loads what a job needs, and gives the search to be timed.
 * A browser compiles the engine as it runs, so a program's first search is timed a second time.
 */
export function serve(
  prepare: (job: Job) => Promise<Search>,
  isRepeatable = (_: Job) => true,
): void {
  const warm = new Set<string>();
  self.onmessage = async ({ data: job }: MessageEvent<Job>) => {
    left = { ...RATIONS };
    try {
      const search = await prepare(job);
      reply({ type: "started" });
      const timed = (): Ending => {
        const start = performance.now();
        const isCutShort = job.inputs.map(search).includes(true);
        return { milliseconds: performance.now() - start, isCutShort };
      };
      let { milliseconds, isCutShort } = timed();
      if (!warm.has(job.program) && isRepeatable(job) && milliseconds < LONGEST_RETIMED) {
        milliseconds = Math.min(milliseconds, muted(timed).milliseconds);
      }
      warm.add(job.program);
      reply({ type: "finished", milliseconds, isCutShort });
    } catch (error) {
      reply({ type: "failed", reason: reasonOf(error) });
    }
  };
}

function muted<T>(work: () => T): T {
  isMuted = true;
  try {
    return work();
  } finally {
    isMuted = false;
  }
}

function reasonOf(error: unknown): string {
  // Emscripten's exit is no Error, but has a message too.
  const message = String((error as Error | undefined)?.message ?? error);
  if (!(error instanceof WebAssembly.RuntimeError)) return message.replace(/\.$/, "");
  if (message.startsWith("Aborted")) return "the engine gave up, most likely out of memory";
  return `the engine crashed (${message})`;
}
