import { same } from "../lists";
import type { Run } from "../solving/run";
import { showing } from "../solving/tasks";
import type { Game } from "../state/game";
import { solutionOf } from "../state/state";
import { Button } from "./Button";
import { revealBoard } from "./page";

export function PutOnBoard<P>({
  game,
  run,
  solution,
}: {
  game: Game<P>;
  run: Run<P>;
  solution: P;
}) {
  const shown = game.shown.value;
  const isThere = !!shown && same(solutionOf(shown), solution);

  function put() {
    const { tone, text, apply } = showing(game, run, solution, shown?.solutions ?? []);
    apply?.();
    game.notice.value = { tone, text };
    revealBoard();
  }

  return (
    <Button unavailable={isThere} onClick={put}>
      {isThere ? "On the board" : "Put on the board"}
    </Button>
  );
}
