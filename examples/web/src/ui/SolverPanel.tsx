import { isEditorOpen } from "../rules/programs";
import { solve } from "../rules/trial";
import { ENGINE_CHOICES, engineChoice } from "../solving/solver";
import { count, hint } from "../solving/tasks";
import { Button } from "./Button";
import type { View } from "./view";

export function SolverPanel<P>({ view }: { view: View<P> }) {
  const { game } = view;
  const task = game.task.value;
  return (
    <section class="card solver" aria-label="Solver">
      <div class="actions">
        <Button primary unavailable={!!task} onClick={() => solve(game)}>
          Solve
        </Button>
        <Button unavailable={!!task || !game.shown.value} onClick={() => solve(game, true)}>
          Next solution
        </Button>
        <Button unavailable={!task} onClick={() => task?.abort()}>
          Stop
        </Button>
      </div>
      <div class="actions">
        <Button unavailable={!!task} onClick={() => hint(game)}>
          Show a {view.part}
        </Button>
        <Button unavailable={!!task} onClick={() => count(game)}>
          Count solutions
        </Button>
        {view.Actions && <view.Actions />}
      </div>
      <div class="actions">
        <EngineChoice />
        <Button
          onClick={() => {
            isEditorOpen.value = !isEditorOpen.value;
            requestAnimationFrame(() => document.querySelector(".rules")?.scrollIntoView());
          }}
        >
          {isEditorOpen.value ? "Close the editor" : "Edit the rules"}
        </Button>
      </div>
    </section>
  );
}

function EngineChoice() {
  return (
    <fieldset class="segments" aria-label="Engine">
      {ENGINE_CHOICES.map((choice) => (
        <label key={choice.label}>
          <input
            type="radio"
            name="engine"
            checked={choice === engineChoice.value}
            onChange={() => {
              engineChoice.value = choice;
            }}
          />
          {choice.label}
        </label>
      ))}
    </fieldset>
  );
}
