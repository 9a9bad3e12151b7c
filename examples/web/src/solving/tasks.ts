/** What a player can ask of the engines, for any puzzle. */

import { counted } from "../words";
import type { Game, Notice } from "./game";
import type { Run } from "./run";

const COUNT_LIMIT = 1000;

/** One step from a position towards a solution, with words for it; null if none is left. */
export type Hint<P> = (position: P, solution: P) => { position: P; text: string } | null;

/**
 * Shows the solution with that number. Searches are repeatable, so the next solution is the last
 * of one more, and no engine needs to keep a search open.
 */
export function solve<P>(game: Game<P>, number = 1): Promise<void> {
  return game.perform(async (solver) => {
    const run = await solver.search(game.position.value, number);
    const solution = run.answers.value.at(-1);
    if (!solution) return noSolution(game);
    const notice = display(game, run, solution);
    if (!run.exhaustive) return notice;
    const all = counted(run.answers.value.length, "solution");
    return { tone: "plain", text: `That was the last: ${all} in all.` };
  });
}

/** Puts one of a run's answers on the board. */
export function display<P>(game: Game<P>, run: Run<P>, solution: P): Notice {
  const number = run.answers.value.indexOf(solution) + 1;
  game.answer.value = { solution, number };
  return { tone: "good", text: `Solution ${number}, found by ${run.engine.label} and checked.` };
}

export function count<P>(game: Game<P>): Promise<void> {
  return game.perform(async (solver) => {
    const run = await solver.search(game.position.value, COUNT_LIMIT);
    const found = run.answers.value.length;
    if (!found) return noSolution(game);
    const bound = run.exhaustive ? "Exactly" : "At least";
    return { tone: "good", text: `${bound} ${counted(found, "solution")} from this position.` };
  });
}

export function showOneMore<P>(game: Game<P>, hint: Hint<P>): Promise<void> {
  return game.perform(async (solver) => {
    const [solution] = (await solver.search(game.position.value, 1)).answers.value;
    if (!solution) return noSolution(game);
    const step = hint(game.position.value, solution);
    if (!step) return { tone: "good", text: "It is solved already." };
    game.advance(step.position);
    return { tone: "good", text: step.text };
  });
}

function noSolution<P>({ puzzle, challenge, position }: Game<P>): Notice {
  const untouched = puzzle.keeps(challenge.value, position.value);
  return {
    tone: "bad",
    text: untouched ? "No solution." : "No solution from this position. Take something back.",
  };
}
