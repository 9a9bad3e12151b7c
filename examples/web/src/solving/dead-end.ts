/** What to tell a player whose position has no solution. */

import { hasPart, type Part, partsAdded } from "../puzzles/puzzle";
import type { Game, Notice } from "../state/game";
import { capitalised, listed, sentences } from "../words";
import type { Outcome, Solver } from "./solver";

export async function deadEnd<P>(solver: Solver<P>): Promise<Outcome> {
  const { puzzle, challenge, position } = solver.game;
  const reason = (of: P) => puzzle.flaw(of)?.replace(/.+/, (flaw) => `${capitalised(flaw)}.`);
  const say = (...all: (string | undefined)[]): Notice => ({
    tone: "bad",
    text: sentences(...all),
  });

  const moves = movesInOrder(solver.game);
  if (!moves.length) return say("No solution.", reason(challenge.value));
  const verdict = sentences("No solution from this position.", reason(position.value));
  try {
    const culprits = await movesAtFault(solver, moves);
    if (!culprits) return say("No solution, whatever your moves.", reason(challenge.value));
    if (!culprits.length) return say(verdict);
    const names = culprits.map((move) => move.name);
    const advice = `Take back ${listed(names, 2)}${names.length > 3 ? ", all marked" : ""}.`;
    return { ...say(verdict, advice), apply: () => solver.game.blame(culprits) };
  } catch {
    // The verdict stands, though the search for its cause was stopped or failed.
    return say(verdict);
  }
}

/** Replays the moves, leaving out each that leads nowhere. Null if the challenge itself does. */
async function movesAtFault<P>(solver: Solver<P>, moves: readonly Part<P>[]) {
  const { puzzle, challenge } = solver.game;
  let kept = challenge.value;
  let [witness] = await solver.solutions(kept, 1);
  if (!witness) return null;
  const culprits: Part<P>[] = [];
  for (const move of moves) {
    const trial = move.addTo(kept);
    const [solution]: readonly P[] = hasPart(puzzle, witness, move)
      ? [witness]
      : await solver.solutions(trial, 1);
    if (solution) [kept, witness] = [trial, solution];
    else culprits.push(move);
  }
  return culprits;
}

function movesInOrder<P>({ puzzle, challenge, position, history }: Game<P>): Part<P>[] {
  const past = history.value.states.slice(0, history.value.now);
  const isOfThisGame = (earlier: P) => puzzle.keeps(earlier, challenge.value);
  const madeAfter = (move: Part<P>) =>
    past.findLastIndex((it) => !isOfThisGame(it.position) || !hasPart(puzzle, it.position, move));
  return partsAdded(puzzle, position.value, challenge.value)
    .map((move) => ({ move, time: madeAfter(move) }))
    .sort((a, b) => a.time - b.time)
    .map(({ move }) => move);
}
