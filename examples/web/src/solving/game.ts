import { batch, computed, signal } from "@preact/signals";
import { type Engine, PROLOG } from "../engines/engine";
import type { Puzzle } from "../puzzles/puzzle";
import { Run } from "./run";

export interface Notice {
  readonly tone: "plain" | "good" | "bad";
  readonly text: string;
}

/** A solution on display, numbered from 1 in the order that its engine found them. */
export interface Answer<P> {
  readonly solution: P;
  readonly number: number;
}

/** The chosen engines, for as long as one task lasts. */
export interface Solver<P> {
  /** Searches for up to `limit` solutions. Gives a run that finished, or throws. */
  search(position: P, limit: number): Promise<Run<P>>;
}

export const chosenEngines = signal<readonly Engine[]>([PROLOG]);

/** One puzzle's state: the challenge, the player's position, and what the engines made of it. */
export class Game<P> {
  readonly challenge;
  readonly position;
  readonly answer = signal<Answer<P> | null>(null);
  readonly shown = computed(() => this.answer.value?.solution ?? this.position.value);
  readonly runs = signal<readonly Run<P>[]>([]);
  readonly notice = signal<Notice | null>(null);
  /** The task in progress, if any. */
  readonly task = signal<AbortController | null>(null);

  constructor(
    readonly puzzle: Puzzle<P>,
    challenge: P,
  ) {
    this.challenge = signal(challenge);
    this.position = signal(challenge);
  }

  begin(challenge: P, position = challenge): void {
    batch(() => {
      this.challenge.value = challenge;
      this.move(position);
    });
  }

  /** The player's move. Whatever the engines said or are working on is about another position. */
  move(position: P): void {
    const solved = !this.puzzle.violations(position).length;
    batch(() => {
      this.#abandonTask();
      this.advance(position);
      this.runs.value = [];
      this.notice.value = solved ? { tone: "good", text: "Solved: every rule is met." } : null;
    });
  }

  /** A task's move, which leaves the task running. */
  advance(position: P, challenge = this.challenge.value): void {
    batch(() => {
      this.challenge.value = challenge;
      this.position.value = position;
      this.answer.value = null;
    });
  }

  /** Runs a task that needs the engines, then shows its notice, or why it has none. */
  async perform(work: (solver: Solver<P>) => Promise<Notice>): Promise<void> {
    this.#abandonTask();
    const task = new AbortController();
    this.task.value = task;
    const search = (position: P, limit: number) => this.#search(position, limit, task.signal);
    const notice = await work({ search }).catch(
      (error: Error): Notice => ({
        tone: task.signal.aborted ? "plain" : "bad",
        text: error.message,
      }),
    );
    if (this.task.value !== task) return;
    this.task.value = null;
    this.notice.value = notice;
  }

  #abandonTask(): void {
    this.task.value?.abort();
    this.task.value = null;
  }

  async #search(position: P, limit: number, stop: AbortSignal): Promise<Run<P>> {
    const missing = this.puzzle.unfinished?.(position);
    if (missing) throw new Error(missing);
    const runs = chosenEngines.value.map((engine) => new Run(engine, this.puzzle, position, limit));
    // A search of some trial position would be taken for a verdict on the one in view.
    this.runs.value = position === this.position.value ? runs : [];
    await Promise.all(runs.map((run) => run.perform(stop)));
    return agreed(runs);
  }
}

/** The first of the runs, provided that all of them finished and found equally many solutions. */
function agreed<P>(runs: readonly Run<P>[]): Run<P> {
  for (const { engine, state } of runs) {
    if (state.value.phase === "failed")
      throw new Error(`${engine.label} failed: ${state.value.reason}.`);
    if (state.value.phase === "stopped") throw new Error("Stopped before the search was complete.");
  }
  const [first] = runs;
  if (!first || runs.some((run) => run.answers.value.length !== first.answers.value.length)) {
    throw new Error("The engines disagree on the number of solutions.");
  }
  return first;
}
