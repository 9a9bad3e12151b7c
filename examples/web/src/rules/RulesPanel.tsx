import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { engineChoice } from "../solving/solver";
import type { Game } from "../state/game";
import { Button } from "../ui/Button";
import { ProgramFile } from "./ProgramFile";
import { editorScript, loadEditor } from "./programs";
import { tryRules } from "./trial";
import "./rules.css";

/** The plain models of the chosen engines, to edit and to run. */
export function RulesPanel<P>({ game }: { game: Game<P> }) {
  const failure = useSignal<string | null>(null);
  useEffect(() => {
    loadEditor().catch((error: Error) => {
      failure.value = `${error.message}. Close the editor and open it to try again.`;
    });
  }, [failure]);

  const script = editorScript.value;
  return (
    <section class="card rules" aria-labelledby="rules-heading">
      <div class="row spread">
        <h2 id="rules-heading">Your rules</h2>
        <Button
          primary
          keys="Control+Enter"
          unavailable={!script || !!game.task.value}
          onClick={() => tryRules(game)}
        >
          Run my rules
        </Button>
      </div>
      {script ? (
        engineChoice.value.engines.map((engine) => (
          <ProgramFile key={engine.name} game={game} engine={engine} Editor={script.Editor} />
        ))
      ) : (
        <p class={`editor ${failure.value ? "bad" : "small"}`}>
          {failure.value ?? "Loading the editor…"}
        </p>
      )}
      <p class="small">
        They run on the position in view, and each answer is checked. Once you edit them, Solve runs
        them too; hints and counts keep to the built-in rules. Your edits stay in this browser, and
        “Copy link” leaves them out.
      </p>
    </section>
  );
}
