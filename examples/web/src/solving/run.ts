import { computed, signal } from "@preact/signals";
import type { Engine } from "../engines/engine";
import type { Ending, Job, Problem, Progress } from "../engines/protocol";
import type { Puzzle } from "../puzzles/puzzle";
import { hasOwnRules } from "../rules/programs";
import { projectable, projection } from "../rules/projection";
import { type Answer, checked } from "./answer";

export type RunState =
  | { readonly phase: "loading" | "searching" | "stopped" }
  | ({ readonly phase: "finished" } & Ending)
  | { readonly phase: "failed"; readonly reason: string };

export interface Request<P> {
  readonly position: P;
  readonly limit: number;
  /** A user's program, to run in place of the shipped one. */
  readonly source?: string;
  /** For ASP: answers to look for, one by one, among those that the position has. */
  readonly candidates?: readonly Answer<P>[];
  /** If the player asked to see a solution: those that were shown before. */
  readonly after?: readonly P[];
}

/** One search by one engine. A shipped program fails with its first wrong or repeated answer. */
export class Run<P> {
  readonly job: Job;
  readonly state = signal<RunState>({ phase: "loading" });
  /** Each answer once. */
  readonly answers = signal<readonly Answer<P>[]>([]);
  readonly repeats = signal(0);
  /** Answers of another run's that this one's program was searched for in vain. */
  readonly rejected = signal<readonly Answer<P>[]>([]);
  readonly problems = signal<readonly Problem[]>([]);
  readonly solutions = computed(() =>
    this.answers.value.filter(({ faults }) => !faults.length).map(({ position }) => position),
  );
  /** No signal: redrawing thousands of lines for each new one would stall the page. */
  readonly output: string[] = [];
  readonly #identities = new Set<string>();

  constructor(
    readonly engine: Engine,
    readonly puzzle: Puzzle<P>,
    readonly request: Request<P>,
  ) {
    const { logic } = puzzle;
    const { position, limit } = request;
    const source =
      engine.name === "asp" && request.source ? projectable(request.source) : request.source;
    const inputs = engine.name === "prolog" ? [logic.prologGoal(position)] : this.#aspInputs();
    // Other atoms, or a `#minimize`, would make a count of models mean something else.
    const options = this.isOwn ? ["--project=project", "--opt-mode=ignore"] : logic.aspOptions;
    this.job = { program: logic.program, source, inputs, options, atom: logic.atom, limit };
  }

  /** Whether the program is the user's own. */
  get isOwn(): boolean {
    return this.request.source !== undefined;
  }

  get author(): string {
    const { label } = this.engine;
    if (this.isOwn) return `your ${label} rules`;
    return hasOwnRules(this.puzzle) ? `the built-in ${label} rules` : label;
  }

  /** Whether the answers are all that the program has. A stopped search proves nothing. */
  get exhaustive(): boolean {
    const state = this.state.value;
    return state.phase === "finished" && !state.isCutShort;
  }

  get firstFault(): string | undefined {
    return this.answers.value.find(({ faults }) => faults.length)?.faults[0];
  }

  gave({ atoms }: Answer<P>): boolean {
    return this.#identities.has(atoms.join(" "));
  }

  /** Whether the program provably does not have that answer. */
  lacks(answer: Answer<P>): boolean {
    return this.exhaustive ? !this.gave(answer) : this.rejected.value.includes(answer);
  }

  async perform(stop: AbortSignal): Promise<void> {
    try {
      const ending = await this.engine.run(this.job, stop, (news) => this.#receive(news));
      this.state.value = { phase: "finished", ...ending };
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      this.state.value = stop.aborted ? { phase: "stopped" } : { phase: "failed", reason };
    }
  }

  #aspInputs(): string[] {
    const { atom, aspFacts } = this.puzzle.logic;
    const { position, candidates = [{ atoms: [] }] } = this.request;
    return candidates.map(({ atoms }) =>
      [...aspFacts(position), ...(this.isOwn ? projection(atom, atoms) : [])].join("\n"),
    );
  }

  #receive(news: Progress): void {
    if (news.type === "started") this.state.value = { phase: "searching" };
    else if (news.type === "output") this.output.push(news.line);
    else if (news.type === "problem") this.problems.value = [...this.problems.value, news.problem];
    else this.#add(checked(this.puzzle, this.request.position, this.engine.name, news.rows));
  }

  #add(answer: Answer<P>): void {
    const fault = this.gave(answer) ? "it was given before" : answer.faults[0];
    if (fault && !this.isOwn) throw new Error(`the checker refused its answer: ${fault}`);
    if (this.gave(answer)) {
      this.repeats.value += 1;
    } else {
      this.#identities.add(answer.atoms.join(" "));
      this.answers.value = [...this.answers.value, answer];
    }
  }
}
