import { chosenPeg, pressPeg, visible } from "./game";
import { pegsOf } from "./toy";

const SIGNS = { open: "", met: " ✓", missed: " !" };

/** Each peg with the dots around it so far. */
export function Pegs() {
  return (
    <fieldset class="pegs">
      <legend class="small">
        {chosenPeg.value === null
          ? "Pegs, and the dots around each. Press two to swap them."
          : "Now press the peg to swap it with."}
      </legend>
      {pegsOf(visible.value).map(({ letter, wanted, dots, state }, vertex) => (
        <button
          key={letter}
          type="button"
          class={`chip ${state}`}
          aria-pressed={chosenPeg.value === vertex}
          aria-label={`Peg ${letter}: ${dots} of ${wanted} dots, ${state}`}
          onClick={() => pressPeg(vertex)}
        >
          <span>
            <small>{letter}</small> <b>{wanted}</b>
          </span>
          <small>
            {dots}
            {SIGNS[state]}
          </small>
        </button>
      ))}
    </fieldset>
  );
}
