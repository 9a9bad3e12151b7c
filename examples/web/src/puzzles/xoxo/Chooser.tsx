import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { perform } from "../../solving/solver";
import { Button } from "../../ui/Button";
import { counted } from "../../words";
import { EMPTY_BOARD } from "./board";
import { BOOKLET } from "./booklet";
import { game } from "./game";
import { generate, type Level, PIECES_GIVEN } from "./generate";
import { putBack } from "./hand";
import { focusTable } from "./keyboard";
import { write } from "./text";

const BOARDS = [
  ...BOOKLET.map(({ number, level, board }) => ({ name: `No. ${number}, ${level}`, board })),
  { name: "The empty board", board: EMPTY_BOARD },
];

export function Chooser() {
  const level = useSignal<Level>("expert");
  const isPointed = useRef(false);
  const chosen = BOARDS.find(({ board }) => write(board) === write(game.challenge.value));
  return (
    <>
      <label class="field">
        Challenge from SmartGames’ booklet
        <select
          value={chosen?.name ?? ""}
          onChange={(event) => {
            const choice = BOARDS.find(({ name }) => name === event.currentTarget.value);
            if (choice) game.begin(choice.board, { settingUp: choice.board === EMPTY_BOARD });
            // Whoever chose by pointer means the next letter for a piece, not for this list.
            if (isPointed.current) focusTable({ preventScroll: true });
          }}
          onPointerDown={() => {
            isPointed.current = true;
          }}
          onKeyDown={() => {
            isPointed.current = false;
          }}
        >
          <option value="" disabled>
            Choose one…
          </option>
          {BOARDS.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      <div class="row bottom">
        <label class="field wide">
          Level of a new challenge
          <select
            value={level.value}
            onChange={(event) => {
              level.value = event.currentTarget.value as Level;
            }}
          >
            {Object.entries(PIECES_GIVEN).map(([name, given]) => (
              <option key={name} value={name}>
                {name}, {counted(given, "piece")} given
              </option>
            ))}
          </select>
        </label>
        <Button unavailable={!!game.task.value} onClick={() => beginGenerated(level.value)}>
          Generate
        </Button>
        <Button onClick={() => game.begin(EMPTY_BOARD, { settingUp: true })}>Blank</Button>
      </div>
    </>
  );
}

function beginGenerated(level: Level): Promise<void> {
  putBack();
  return perform(game, async (solver) => {
    const board = await generate(level, solver);
    const text = `A new ${level} challenge, with exactly one solution.`;
    return { tone: "good", text, apply: () => game.begin(board) };
  });
}
