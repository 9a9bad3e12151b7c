import { Button } from "../../ui/Button";
import type { View } from "../../ui/view";
import { Appearance } from "./Appearance";
import { clear, game, shufflePegs, stepTo } from "./game";
import { Pegs } from "./Pegs";
import { Steps } from "./Steps";
import { Tiles } from "./Tiles";
import { FACES, type Toy } from "./toy";
import { Viewport } from "./Viewport";
import "./icosoku.css";

export const icosokuView: View<Toy> = {
  game,
  title: "IcoSoKu",
  rules: "Put the 20 tiles on the faces so that the dots around each peg add up to its number.",
  textLabel: "Twelve pegs, from a to l",

  Board: () => (
    <>
      <Viewport />
      <Steps />
    </>
  ),

  Tools: () => (
    <>
      <Pegs />
      <Tiles />
      <Appearance />
    </>
  ),

  Actions: () => (
    <>
      <Button unavailable={!game.answer.value} onClick={() => stepTo(1)}>
        Build tile by tile
      </Button>
      <Button onClick={() => clear()}>Clear</Button>
    </>
  ),

  Chooser: () => <Button onClick={shufflePegs}>Random pegs</Button>,

  Preview: ({ solution }) => (
    <ul class="preview faces">
      {FACES.map((face, index) => (
        <li key={face}>
          {face} <b>{solution.tiles[index]}</b>
        </li>
      ))}
    </ul>
  ),
};
