import { count, showOneMore } from "../../solving/tasks";
import { Button } from "../../ui/Button";
import type { View } from "../../ui/view";
import { type Board, HEIGHT, posesOn, WIDTH } from "./board";
import { Chooser } from "./Chooser";
import { Shape } from "./Drawing";
import { game, oneMorePiece } from "./game";
import { Table } from "./Table";
import "./xoxo.css";

export const xoxoView: View<Board> = {
  game,
  title: "IQ XOXO",
  rules: "Fill the board with all ten pieces, X on X and O on O. Flipping a piece swaps its marks.",
  textLabel: "Five rows of ten letters, with a dot for an empty cell",
  Board: Table,
  Chooser,

  Actions: () => (
    <>
      <Button unavailable={!!game.task.value} onClick={() => showOneMore(game, oneMorePiece)}>
        Show a piece
      </Button>
      <Button unavailable={!!game.task.value} onClick={() => count(game)}>
        Count solutions
      </Button>
      <Button onClick={() => game.move(game.challenge.value)}>Clear</Button>
    </>
  ),

  Preview: ({ solution }) => (
    <svg
      class="xoxo"
      viewBox={`-0.5 -0.5 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={solution.join(" ")}
    >
      {posesOn(solution).map((pose) => (
        <Shape key={pose.letter} pose={pose} />
      ))}
    </svg>
  ),
};
