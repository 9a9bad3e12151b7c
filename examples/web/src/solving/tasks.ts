/** What a player can ask of the engines, for any puzzle. */

import { same } from "../lists";
import { hasPart, partsAdded } from "../puzzles/puzzle";
import { hasOwnRules } from "../rules/programs";
import type { Game } from "../state/game";
import { type Shown, solutionOf } from "../state/state";
import { counted, sentences } from "../words";
import { deadEnd } from "./dead-end";
import type { Run } from "./run";
import { agreed, type Outcome, performOnBoard, type Solver, trouble } from "./solver";

const COUNT_LIMIT = 1000;

export const SOLVED = "Solved: every rule is met.";

/**
 * Shows a first solution, or the `next`. Among one more than were shown, any engine has a new one,
 * in whatever order it finds them; so none needs to keep a search open.
 */
export function solveByBuiltIn<P>(game: Game<P>, next: boolean): Promise<void> {
  return performOnBoard(game, async (solver) => {
    const after = (next && game.shown.value?.solutions) || [];
    const runs = await solver.watch(() => ({ limit: after.length + 1, after }));
    for (const run of runs) {
      const solution = newSolution(run);
      if (!solution) continue;
      const outcome = showing(game, run, solution, after);
      const problem = trouble(runs);
      if (!problem) return outcome;
      if (!solver.stop.aborted)
        return { ...outcome, tone: "bad", text: `${outcome.text} ${problem}` };
      const unfinished = runs.filter(({ state }) => state.value.phase === "stopped");
      const stopped = unfinished.map(({ engine }) => `${engine.label} was stopped.`);
      return { ...outcome, text: sentences(outcome.text, ...stopped) };
    }
    const found = agreed(runs).answers.value.length;
    const text = `That was the last: ${counted(found, "solution")} in all.`;
    return attributed(game, found ? { tone: "plain", text } : await deadEnd(solver));
  });
}

export function newSolution<P>({ solutions, request }: Run<P>): P | undefined {
  return solutions.value.find((solution) => !request.after?.some((it) => same(it, solution)));
}

/** Puts one of a run's solutions on the board. */
export function showing<P>(game: Game<P>, run: Run<P>, solution: P, after: readonly P[]): Outcome {
  const number = [...after, solution].findIndex((it) => same(it, solution)) + 1;
  return {
    tone: "good",
    text: `Solution ${number}, found by ${run.author} and checked.`,
    apply: () => game.show(solution, after),
  };
}

export function count<P>(game: Game<P>): Promise<void> {
  return performOnBoard(game, async (solver) => attributed(game, await counting(solver)));
}

export function hint<P>(game: Game<P>): Promise<void> {
  return performOnBoard(game, async (solver) =>
    game.shown.value ? nextStep(game, game.shown.value) : attributed(game, await hinting(solver)),
  );
}

async function counting<P>(solver: Solver<P>): Promise<Outcome> {
  const run = agreed(await solver.watch(() => ({ limit: COUNT_LIMIT })));
  const found = run.answers.value.length;
  if (!found) return deadEnd(solver);
  const bound = run.exhaustive ? "Exactly" : "At least";
  const start = solver.game.shown.value ? "the position beneath the one shown" : "this position";
  return { tone: "good", text: `${bound} ${counted(found, "solution")} from ${start}.` };
}

async function hinting<P>(solver: Solver<P>): Promise<Outcome> {
  const { game } = solver;
  const [solution] = agreed(await solver.watch(() => ({ limit: 1 }))).solutions.value;
  if (!solution) return deadEnd(solver);
  const position = game.position.value;
  const [part, another] = partsAdded(game.puzzle, solution, position);
  if (!part) return { tone: "good", text: "It is solved already." };
  const text = sentences(part.hint, !another && SOLVED);
  return { tone: "good", text, apply: () => game.advance(part.addTo(position)) };
}

/** A hint goes on with the solution that is being built, and never takes one off the board. */
function nextStep<P>(game: Game<P>, shown: Shown<P>): Outcome {
  const parts = game.puzzle.parts(solutionOf(shown));
  const part = parts.find((it) => !hasPart(game.puzzle, game.visible.value, it));
  if (!part) {
    return {
      tone: "plain",
      text: "The whole solution is shown. Press “Hide solution” to play on.",
    };
  }
  return { tone: "good", text: part.hint, apply: () => game.stepTo(parts.indexOf(part) + 1) };
}

function attributed<P>({ puzzle }: Game<P>, outcome: Outcome): Outcome {
  const whose = hasOwnRules(puzzle) && "That is by the built-in rules, not yours.";
  return { ...outcome, text: sentences(outcome.text, whose) };
}
