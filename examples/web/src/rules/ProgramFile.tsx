import { useLayoutEffect, useRef } from "preact/hooks";
import type { Engine } from "../engines/engine";
import type { Game } from "../state/game";
import { Button } from "../ui/Button";
import type { Editor } from "./editor";
import {
  bringBack,
  fileOf,
  isEdited,
  isOutdated,
  restoreOriginal,
  setAside,
  setText,
  textOf,
} from "./programs";
import { tryRules } from "./trial";

interface Props<P> {
  game: Game<P>;
  engine: Engine;
  Editor: typeof Editor;
}

/** They outlive their components, so that looking elsewhere costs no undo history. */
const editors = new Map<string, Editor>();

/** One program in its editor, with what its engine has against it. */
export function ProgramFile<P>(props: Props<P>) {
  const { game, engine } = props;
  const file = fileOf(game.puzzle, engine);
  const text = textOf(file);
  const editor = editors.get(file) ?? newEditor(props, file);
  editors.set(file, editor);
  const run = game.runs.value.find((it) => it.engine === engine && it.isOwn);
  const problems = run?.problems.value;
  const frame = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => frame.current?.replaceChildren(editor.element), [editor]);
  useLayoutEffect(() => editor.setText(text), [editor, text]);
  useLayoutEffect(() => {
    // Marks that are set move with their lines, but the numbers of an old run no longer hold.
    editor.mark(run && problems && !isOutdated(run) ? problems : []);
  }, [editor, run, problems]);

  /** With the focus in the editor, Ctrl+Z takes this back and not a move. */
  function replace(how: (file: string) => void) {
    how(file);
    editor.focus();
  }

  return (
    <section class="file" aria-label={file}>
      <div class="row spread">
        <h3>
          {file} {isEdited(file) && <span class="small">edited</span>}
        </h3>
        <div class="actions">
          {setAside(file).length > 0 && (
            <Button onClick={() => replace(bringBack)}>Bring back my rules</Button>
          )}
          <Button unavailable={!isEdited(file)} onClick={() => replace(restoreOriginal)}>
            Restore original
          </Button>
        </div>
      </div>
      <p class="small">
        {game.puzzle.logic.duties[engine.name]
          .split("`")
          .map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
      </p>
      <div class="editor" ref={frame} />
      {run && !!problems?.length && isEdited(file) && (
        <ul class="problems" aria-label={`Problems in ${file}`}>
          {problems.map((problem, index) => {
            const line = isOutdated(run) ? editor.lineOf(problem) : problem.line;
            return (
              <li key={index} class={problem.severity}>
                {line && (
                  <button type="button" onClick={() => editor.goTo(line)}>
                    Line {line}
                  </button>
                )}{" "}
                {problem.severity === "warning" && "Warning: "}
                {problem.text}
              </li>
            );
          })}
        </ul>
      )}
    </section>
  );
}

function newEditor<P>({ game, engine, Editor }: Props<P>, file: string): Editor {
  return new Editor({
    text: textOf(file),
    language: engine.name,
    label: `Your ${engine.label} rules`,
    onRun: () => tryRules(game),
    onChange(text) {
      setText(file, text);
      if (!game.runs.value.length) return;
      game.interrupt();
      if (!game.runs.value.some((run) => run.isOwn)) return;
      game.notice.value = { tone: "plain", text: "Your rules have changed since they ran." };
    },
  });
}
