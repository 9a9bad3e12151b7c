import type { Signal } from "@preact/signals";
import { RunCard } from "./RunCard";
import { SolverPanel } from "./SolverPanel";
import { TextBox } from "./TextBox";
import type { View } from "./view";

interface Props {
  views: readonly View<unknown>[];
  current: Signal<View<unknown>>;
}

export function App({ views, current }: Props) {
  function open(view: View<unknown>) {
    if (view !== current.value) current.value.game.task.value?.abort();
    current.value = view;
  }
  return (
    <>
      <header class="masthead">
        <p class="brand">
          <img src="icon.svg" alt="" width="28" height="28" />
          pylogic
        </p>
        <nav aria-label="Puzzles" class="segments">
          {views.map((view) => (
            <button
              key={view.title}
              type="button"
              aria-current={view === current.value && "page"}
              onClick={() => open(view)}
            >
              {view.title}
            </button>
          ))}
        </nav>
      </header>
      <Workspace key={current.value.title} view={current.value} />
      <footer>
        SWI-Prolog and clingo run in your browser, and nothing leaves it. IcoSoKu is Andrea
        Mainini’s toy; IQ XOXO is SmartGames’. <a href="licences.txt">Licences</a>
      </footer>
    </>
  );
}

function Workspace<P>({ view }: { view: View<P> }) {
  const runs = view.game.runs.value;
  return (
    <main>
      <div class="intro">
        <h1>{view.title}</h1>
        <p>{view.rules}</p>
      </div>
      <div class="column">
        <section class="card" aria-label="Board">
          <view.Board />
        </section>
        {view.Tools && (
          <section class="card later" aria-label="Tools">
            <view.Tools />
          </section>
        )}
      </div>
      <div class="column">
        <SolverPanel view={view} />
        {runs.length > 0 && (
          <div class="runs">
            {runs.map((run) => (
              <RunCard key={run.engine.name} view={view} run={run} />
            ))}
          </div>
        )}
        <section class="card later" aria-labelledby="puzzle-heading">
          <h2 id="puzzle-heading">Puzzle</h2>
          <view.Chooser />
          <TextBox game={view.game} label={view.textLabel} />
        </section>
      </div>
    </main>
  );
}
