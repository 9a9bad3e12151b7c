import { range } from "../../lists";
import { Button } from "../../ui/Button";
import type { View } from "../../ui/view";
import { game, resize } from "./game";
import {
  brokenPlaces,
  type Grid,
  gridOf,
  isCrowded,
  LARGEST_SIZE,
  randomGrid,
  sizeOf,
} from "./grid";
import { BrokenLines, Sheet } from "./Sheet";
import "./grid.css";

export const gridView: View<Grid> = {
  game,
  title: "Header grid",
  rules:
    "Each header is the sum or the product of its line. No line repeats a digit, and the diagonal holds one digit throughout.",
  part: "cell",
  textLabel: "Rows, a table, or a Prolog or Python list, with _ for a blank",
  Board: Sheet,
  Tray: BrokenLines,
  Chooser,
  Preview,
};

function Preview({ position: grid }: { position: Grid }) {
  const broken = brokenPlaces(grid);
  return (
    <table
      class={isCrowded(grid) ? "preview grid long" : "preview grid"}
      style={{ "--size": sizeOf(grid) }}
    >
      <tbody>
        {grid.map((entries, row) => (
          <tr key={row}>
            {entries.map((entry, column) => {
              const Cell = row && column ? "td" : "th";
              const isWrong = entry === null || broken.has(`${row},${column}`);
              return (
                <Cell key={column} class={isWrong ? "bad" : undefined}>
                  <span>{row || column ? (entry ?? "?") : "+×"}</span>
                </Cell>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Chooser() {
  const size = sizeOf(game.challenge.value);
  return (
    <div class="row bottom">
      <label class="field">
        Size
        <select value={size} onChange={(event) => chooseSize(Number(event.currentTarget.value))}>
          {range(LARGEST_SIZE).map((index) => (
            <option key={index} value={index + 1}>
              {index + 1} × {index + 1}
            </option>
          ))}
        </select>
      </label>
      <Button onClick={() => game.begin(randomGrid(size))}>Random headers</Button>
      <Button onClick={() => beginBlank(size)}>Blank</Button>
    </div>
  );
}

function beginBlank(size: number): void {
  const blank = gridOf(size, () => null);
  game.begin(blank, { settingUp: true });
}

function chooseSize(size: number): void {
  if (game.state.value.settingUp) resize(size);
  else game.begin(randomGrid(size));
}
