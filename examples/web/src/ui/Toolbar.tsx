import type { Game } from "../state/game";
import { Button } from "./Button";
import { usePageEvent } from "./page";

/** Undo, redo, and the way into and out of plain play. */
export function Toolbar<P>({ game }: { game: Game<P> }) {
  usePageEvent("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    // With the Command key, Y is the browser's own.
    if (key !== "z" && !(key === "y" && event.ctrlKey)) return;
    event.preventDefault();
    game.travel(key === "y" || event.shiftKey ? 1 : -1);
  });
  const { shown, settingUp } = game.state.value;
  const [label, leave] = shown
    ? ["Hide solution", () => game.hide()]
    : settingUp
      ? ["Play", () => game.play()]
      : ["Set up", () => game.setUp()];
  return (
    <div class="actions toolbar">
      <Button keys="Control+Z" unavailable={!game.canTravel(-1)} onClick={() => game.travel(-1)}>
        Undo
      </Button>
      <Button keys="Control+Y" unavailable={!game.canTravel(1)} onClick={() => game.travel(1)}>
        Redo
      </Button>
      <Button onClick={() => game.clear()}>Clear</Button>
      <Button primary={settingUp} onClick={leave}>
        {label}
      </Button>
    </div>
  );
}
