import type { Signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { isEditorOpen } from "../rules/programs";
import { RulesPanel } from "../rules/RulesPanel";
import { unsaved } from "../state/storage";
import { Message } from "./Message";
import { usePageEvent } from "./page";
import { RunCard } from "./RunCard";
import { SolverPanel } from "./SolverPanel";
import { TextBox } from "./TextBox";
import { Toolbar } from "./Toolbar";
import type { View } from "./view";

interface Props {
  views: readonly View<unknown>[];
  current: Signal<View<unknown>>;
}

export function App({ views, current }: Props) {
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
              onClick={() => {
                current.value = view;
              }}
            >
              {view.title}
            </button>
          ))}
        </nav>
      </header>
      <Workspace key={current.value.title} view={current.value} />
    </>
  );
}

function Workspace<P>({ view }: { view: View<P> }) {
  const { game } = view;
  const runs = game.runs.value;
  useEffect(() => () => game.task.value?.abort(), [game]);
  usePageEvent("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text && !(event.target as Element).closest("input:not([type])")) game.paste(text);
  });
  return (
    <main class={`${game.puzzle.name}-page ${isEditorOpen.value ? "editing" : ""}`}>
      <section class={`stage ${game.state.value.settingUp ? "setting-up" : ""}`} aria-label="Board">
        <div>
          <div class="board">
            <view.Board />
          </div>
          <div class="tray">
            <view.Tray />
          </div>
        </div>
      </section>
      <div class="side">
        <div class="intro">
          <h1>{view.title}</h1> <p>{view.rules}</p>
        </div>
        <Message game={game} />
        <Toolbar game={game} />
        <SolverPanel view={view} />
        {unsaved.value.length > 0 && (
          <p class="card bad">
            This browser is not saving your work. Copy a link, and any rules that you edited, before
            you leave.
          </p>
        )}
        {isEditorOpen.value && <RulesPanel game={game} />}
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
          <TextBox game={game} label={view.textLabel} />
        </section>
        {view.Tools && (
          <section class="card later" aria-label="Tools">
            <view.Tools />
          </section>
        )}
        <footer>
          SWI-Prolog and clingo run in your browser, and nothing leaves it. IcoSoKu is Andrea
          Mainini’s toy; IQ XOXO is SmartGames’. <a href="licences.txt">Licences</a>
        </footer>
      </div>
    </main>
  );
}
