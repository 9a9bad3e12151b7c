import { solve } from "../../rules/trial";
import { Button } from "../../ui/Button";
import { revealBoard } from "../../ui/page";
import { game } from "./game";
import { FACES } from "./toy";

const LAST = FACES.length;

/** A solution tile by tile, for building the real toy. */
export function Steps() {
  const now = game.shown.value?.step ?? LAST;
  return (
    <>
      <Button unavailable={now === 0} label="Previous tile" onClick={() => game.stepTo(now - 1)}>
        ‹
      </Button>
      <input
        type="range"
        class="grow"
        aria-label="Tiles in place"
        max={LAST}
        value={now}
        onInput={(event) => game.stepTo(event.currentTarget.valueAsNumber)}
      />
      <Button unavailable={now === LAST} label="Next tile" onClick={() => game.stepTo(now + 1)}>
        ›
      </Button>
    </>
  );
}

export function BuildButton() {
  const isReady = () => game.shown.value && !game.state.value.draft;

  async function build() {
    const needsSolving = !isReady();
    if (needsSolving) await solve(game);
    if (!isReady()) return;
    // It says whose rules found the solution.
    const verdict = needsSolving ? game.notice.value : null;
    game.stepTo(1);
    game.notice.value = verdict;
    revealBoard();
  }

  return (
    <Button unavailable={!!game.task.value} onClick={build}>
      Build tile by tile
    </Button>
  );
}
