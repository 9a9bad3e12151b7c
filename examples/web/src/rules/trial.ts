/** Runs the user's rules, and says what they give. Only a checked answer is a fact of the puzzle. */

import type { Answer } from "../solving/answer";
import type { Request, Run } from "../solving/run";
import { engineChoice, performOnBoard, type Solver } from "../solving/solver";
import { newSolution, showing, solveByBuiltIn } from "../solving/tasks";
import type { Game, Notice } from "../state/game";
import { capitalised, counted, sentences, shortened } from "../words";
import { comparison, crossCheck, onlyFrom } from "./comparison";
import { fileOf, isEdited, isEditorOpen, loadEditor, textOf } from "./programs";

const LIMIT = 100;

export function tryRules<P>(game: Game<P>): Promise<void> {
  return performOnBoard(game, async (solver) => {
    const runs = await watchRules(solver, { limit: LIMIT });
    const isCrossChecked = await crossCheck(runs, solver.stop);
    const text = sentences(
      ...runs.map((run) => summary(run, runs.length === 1)),
      comparison(runs, isCrossChecked),
      pointerToFault(runs),
      game.shown.value && "They ran on the position beneath the solution shown.",
    );
    return { tone: toneOf(runs), text };
  });
}

/** Shows a first solution, or the `next`: by the edited rules while those are open. */
export function solve<P>(game: Game<P>, next = false): Promise<void> {
  const edited = engineChoice.value.engines.filter((it) => isEdited(fileOf(game.puzzle, it)));
  if (!isEditorOpen.value || !edited.length) return solveByBuiltIn(game, next);
  return performOnBoard(game, async (solver) => {
    const after = (next && game.shown.value?.solutions) || [];
    const runs = await watchRules(solver, { limit: after.length + 1, after });
    // An answer of the file that was left alone may break what was added to the other.
    const finder = runs.find((run) => edited.includes(run.engine) && newSolution(run));
    const solution = finder && newSolution(finder);
    const found = finder && solution && showing(game, finder, solution, after);
    const others = runs.filter((run) => !newSolution(run) || run.firstFault);
    const tone = toneOf(runs);
    return {
      tone: tone === "good" && others.length ? "plain" : tone,
      text: sentences(
        found ? found.text : next && runs.every((run) => run.exhaustive) && "That was the last.",
        ...others.map((run) => summary(run, others.length === 1)),
        runs.some((run) => onlyFrom(run, runs).length) && comparison(runs, false),
        pointerToFault(runs),
      ),
      apply: found ? found.apply : () => next || game.hide(),
    };
  });
}

async function watchRules<P>(solver: Solver<P>, request: Pick<Request<P>, "limit" | "after">) {
  await loadEditor();
  if (solver.stop.aborted) throw new Error("Stopped before your rules ran.");
  const { puzzle } = solver.game;
  return solver.watch((engine) => ({ ...request, source: textOf(fileOf(puzzle, engine)) }));
}

function pointerToFault<P>(runs: readonly Run<P>[]): string | false {
  return runs.some((run) => run.firstFault) && "A wrong answer is drawn below the editor.";
}

/** The answer most worth drawing: a wrong one, or else one that the other program lacks. */
export function exhibit<P>(run: Run<P>, runs: readonly Run<P>[]): Answer<P> | undefined {
  const candidates = [...onlyFrom(run, runs), ...run.answers.value];
  const isNew = ({ position }: Answer<P>) => position === newSolution(run);
  const solved = run.request.after && candidates.find(isNew);
  return candidates.find(({ faults }) => faults.length) ?? solved ?? candidates[0];
}

/** What a run of the user's rules has given so far, as in "6 answers, all correct". */
export function tally<P>({ answers, solutions }: Run<P>): string {
  const [all, right] = [answers.value.length, solutions.value.length];
  if (all < 2) return all ? `1 answer, which is ${right ? "correct" : "wrong"}` : "no answer";
  const verdict = right === all ? "all correct" : `${right ? all - right : "all"} wrong`;
  return `${counted(all, "answer")}, ${verdict}`;
}

/** With two runs, their faults would not fit beside the board on a phone. */
function summary<P>(run: Run<P>, withFault: boolean): string {
  const rules = capitalised(run.author);
  const state = run.state.value;
  if (state.phase === "failed") return `${rules} failed: ${shortened(state.reason, 90)}.`;
  const fault = withFault && run.firstFault;
  const gave = fault ? `${tally(run)}: ${fault}.` : `${tally(run)}.`;
  if (run.exhaustive) return `${rules} give ${gave}`;
  if (state.phase === "finished") {
    return `${rules} ${run.request.after ? "began with" : "reached the limit with"} ${gave}`;
  }
  return run.answers.value.length
    ? `${rules} were stopped after ${gave}`
    : `${rules} were stopped, undecided.`;
}

function toneOf<P>(runs: readonly Run<P>[]): Notice["tone"] {
  const isAmiss = (run: Run<P>) =>
    run.state.value.phase === "failed" || run.firstFault || onlyFrom(run, runs).length;
  if (runs.some(isAmiss)) return "bad";
  const isRight = (run: Run<P>) => run.state.value.phase === "finished" && run.answers.value.length;
  return runs.every(isRight) ? "good" : "plain";
}
