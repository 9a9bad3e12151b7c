import { ASP, PROLOG } from "../engines/engine";
import { chosenEngines, type Game, type Notice } from "../solving/game";
import { solve } from "../solving/tasks";
import { Button } from "./Button";
import type { View } from "./view";

const CHOICES = [
  { label: "Prolog", engines: [PROLOG] },
  { label: "ASP", engines: [ASP] },
  { label: "Both", engines: [PROLOG, ASP] },
];

export function SolverPanel<P>({ view }: { view: View<P> }) {
  const { game } = view;
  const task = game.task.value;
  const answer = game.answer.value;
  const notice = noticeOf(game);
  return (
    <section class="card" aria-labelledby="solver-heading">
      <div class="row spread">
        <h2 id="solver-heading">Solver</h2>
        <EngineChoice />
      </div>
      <div class="actions">
        <Button primary unavailable={!!task} onClick={() => solve(game)}>
          Solve
        </Button>
        <Button
          unavailable={!!task || !answer}
          onClick={() => solve(game, (answer?.number ?? 0) + 1)}
        >
          Next solution
        </Button>
        <Button unavailable={!task} onClick={() => task?.abort()}>
          Stop
        </Button>
      </div>
      <div class="actions">
        <view.Actions />
      </div>
      <p role="status" aria-label="Solver" class={`notice ${notice.tone} ${task ? "busy" : ""}`}>
        {notice.text}
      </p>
    </section>
  );
}

function EngineChoice() {
  const labels = chosenEngines.value.map((engine) => engine.label);
  const chosen = labels.length > 1 ? "Both" : labels[0];
  return (
    <fieldset class="segments" aria-label="Engine">
      {CHOICES.map(({ label, engines }) => (
        <label key={label}>
          <input
            type="radio"
            name="engine"
            checked={label === chosen}
            onChange={() => {
              chosenEngines.value = engines;
            }}
          />
          {label}
        </label>
      ))}
    </fieldset>
  );
}

function noticeOf<P>({ task, runs, notice }: Game<P>): Notice {
  if (!task.value)
    return notice.value ?? { tone: "plain", text: "Play by hand, or ask an engine." };
  const loading = runs.value.some((run) => run.state.value.phase === "loading");
  return { tone: "plain", text: loading ? "Loading…" : "Searching…" };
}
