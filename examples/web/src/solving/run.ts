import { signal } from "@preact/signals";
import type { Engine } from "../engines/engine";
import type { Atom, Job, Progress } from "../engines/protocol";
import type { Puzzle } from "../puzzles/puzzle";

export type RunState =
  | { readonly phase: "loading" | "searching" | "stopped" }
  | { readonly phase: "finished"; readonly milliseconds: number }
  | { readonly phase: "failed"; readonly reason: string };

/** One search by one engine. Only answers that have passed the checker are kept. */
export class Run<P> {
  readonly job: Job;
  readonly state = signal<RunState>({ phase: "loading" });
  readonly answers = signal<readonly P[]>([]);
  /** No signal: redrawing thousands of lines for each new one would stall the page. */
  readonly output: string[] = [];
  readonly #seen = new Set<string>();

  constructor(
    readonly engine: Engine,
    readonly puzzle: Puzzle<P>,
    readonly position: P,
    limit: number,
  ) {
    const { logic } = puzzle;
    const request =
      engine.name === "prolog"
        ? { input: logic.prologGoal(position), options: [] }
        : { input: logic.aspFacts(position).join("\n"), options: logic.aspOptions };
    this.job = { program: logic.program, limit, ...request };
  }

  /** Whether the answers are all there are. A stopped search proves nothing. */
  get exhaustive(): boolean {
    return this.state.value.phase === "finished" && this.answers.value.length < this.job.limit;
  }

  async perform(stop: AbortSignal): Promise<void> {
    try {
      const milliseconds = await this.engine.run(this.job, stop, (news) => this.#receive(news));
      this.state.value = { phase: "finished", milliseconds };
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      this.state.value = stop.aborted ? { phase: "stopped" } : { phase: "failed", reason };
    }
  }

  #receive(news: Progress): void {
    if (news.type === "started") this.state.value = { phase: "searching" };
    else if (news.type === "output") this.output.push(news.line);
    else this.answers.value = [...this.answers.value, this.#checked(this.#decoded(news.value))];
  }

  #decoded(value: unknown): P {
    const { logic } = this.puzzle;
    return this.engine.name === "prolog"
      ? logic.fromProlog(this.position, value)
      : logic.fromAsp(this.position, value as Atom[]);
  }

  #checked(answer: P): P {
    const text = this.puzzle.write(answer);
    const faults = this.puzzle.violations(answer);
    if (!this.puzzle.keeps(answer, this.position)) faults.push("it changes what was given");
    if (this.#seen.has(text)) faults.push("it was given before");
    if (faults.length) throw new Error(`the checker refused its answer: ${faults[0]}`);
    this.#seen.add(text);
    return answer;
  }
}
