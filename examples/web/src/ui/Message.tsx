import { hasOwnRules } from "../rules/programs";
import { SOLVED } from "../solving/tasks";
import { type Game, NOT_LOADED, type Notice } from "../state/game";
import { sentences } from "../words";
import { Button } from "./Button";

/** The latest message, which stays in view wherever the page is scrolled to. So does its Stop. */
export function Message<P>({ game }: { game: Game<P> }) {
  const { tone, text } = game.notice.value ?? situation(game);
  const task = game.task.value;
  return (
    <div class="message">
      <p role="status" aria-label="Solver" class={`notice ${tone} ${task ? "busy" : ""}`}>
        {text}
      </p>
      {task && (
        <Button onClick={() => task.abort()}>
          Stop {game.runs.value.some((run) => run.isOwn) ? "my rules" : "the search"}
        </Button>
      )}
    </div>
  );
}

function situation<P>(game: Game<P>): Notice {
  const plain = (text: string): Notice => ({ tone: "plain", text });
  const { position, shown, settingUp, draft } = game.state.value;
  if (game.task.value) {
    const loading = game.runs.value.some((run) => run.state.value.phase === "loading");
    return plain(loading ? "Loading…" : "Searching…");
  }
  if (draft?.leads)
    return plain("Your text is not on the board yet. Solve or “Load text” loads it.");
  const isSolved = !game.hand.value?.leftOut && !game.puzzle.violations(position).length;
  if (draft) return plain(sentences(NOT_LOADED, isSolved && "The board is solved."));
  if (shown) {
    const rules = hasOwnRules(game.puzzle) ? "the built-in rules" : "every rule";
    return { tone: "good", text: `Solution ${shown.index + 1} is shown. It meets ${rules}.` };
  }
  if (isSolved) return { tone: "good", text: SOLVED };
  if (settingUp) return plain("Setting up: what you place is given. Then press “Play”.");
  return plain("Play by hand, or ask an engine.");
}
