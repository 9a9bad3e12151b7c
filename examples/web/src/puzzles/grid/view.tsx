import { range } from "../../lists";
import { count, showOneMore } from "../../solving/tasks";
import { Button } from "../../ui/Button";
import type { View } from "../../ui/view";
import { game, oneMoreCell } from "./game";
import { type Grid, gridOf, LARGEST_SIZE, randomGrid, sizeOf } from "./grid";
import { Sheet } from "./Sheet";
import "./grid.css";

export const gridView: View<Grid> = {
  game,
  title: "Header grid",
  rules:
    "Each header is the sum or the product of its line. No line repeats a digit, and the diagonal holds one digit throughout.",
  textLabel: "A Prolog list or plain rows, with _ for a blank",
  Board: Sheet,
  Chooser,

  Actions: () => (
    <>
      <Button unavailable={!!game.task.value} onClick={() => showOneMore(game, oneMoreCell)}>
        Show a cell
      </Button>
      <Button unavailable={!!game.task.value} onClick={() => count(game)}>
        Count solutions
      </Button>
      <Button onClick={() => game.move(game.challenge.value)}>Clear</Button>
    </>
  ),

  Preview: ({ solution }) => (
    <pre class="preview">
      {solution
        .slice(1)
        .map((row) => row.slice(1).join(" "))
        .join("\n")}
    </pre>
  ),
};

function Chooser() {
  const size = sizeOf(game.challenge.value);
  return (
    <div class="row bottom">
      <label class="field">
        Size
        <select
          value={size}
          onChange={(event) => game.begin(randomGrid(Number(event.currentTarget.value)))}
        >
          {range(LARGEST_SIZE).map((index) => (
            <option key={index} value={index + 1}>
              {index + 1} × {index + 1}
            </option>
          ))}
        </select>
      </label>
      <Button onClick={() => game.begin(randomGrid(size))}>Random headers</Button>
      <Button onClick={() => game.begin(gridOf(size, () => null))}>Blank</Button>
    </div>
  );
}
