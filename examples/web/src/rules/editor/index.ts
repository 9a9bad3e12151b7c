/** The script that is loaded on demand: CodeMirror, and the plain models to start from. */

import aspOriginals from "programs:asp/plain";
import prologOriginals from "programs:prolog/plain";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, forEachDiagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { EngineName, Problem } from "../../engines/protocol";
import { colouring, LANGUAGES } from "./languages";

export const originals: Readonly<Record<string, string>> = { ...prologOriginals, ...aspOriginals };

const THEME = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--code-size)" },
  "&.cm-focused": { outline: "2px solid var(--accent)", outlineOffset: "-2px" },
  ".cm-scroller": { fontFamily: "var(--mono)" },
  ".cm-content": { caretColor: "var(--text)" },
  ".cm-gutters": { border: "0", background: "var(--well)", color: "var(--muted)" },
  ".cm-tooltip": { background: "var(--card)" },
  // The usual marks are data: images, which the content security policy forbids.
  ".cm-lintRange": {
    backgroundImage: "none",
    textDecorationLine: "underline",
    textDecorationStyle: "wavy",
    textDecorationColor: "var(--mark)",
  },
  ".cm-lint-marker": { content: "normal", borderRadius: "50%", background: "var(--mark)" },
  ".cm-lintRange-error, .cm-lint-marker-error": { "--mark": "var(--bad)" },
  ".cm-lintRange-warning, .cm-lint-marker-warning": { "--mark": "var(--code-variable)" },
});

/** Typing over coloured text, Chromium would add a style that the content security policy forbids. */
const OVERTYPING = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), {
      userEvent: "input.type",
      scrollIntoView: true,
    });
    return true;
  },
});

export interface Options {
  readonly text: string;
  readonly language: EngineName;
  readonly label: string;
  onChange(text: string): void;
  onRun(): void;
}

/** One file's editor. Its element can leave the page and come back, with its undo history. */
export class Editor {
  readonly element = document.createElement("div");
  readonly #view: EditorView;
  readonly #problems = new WeakMap<Diagnostic, Problem>();

  constructor({ text, language, label, onChange, onRun }: Options) {
    const run = () => {
      onRun();
      return true;
    };
    // In a shadow root CodeMirror needs no <style>, which the content security policy forbids.
    const root = this.element.attachShadow({ mode: "open" });
    this.#view = new EditorView({
      root,
      parent: root,
      doc: text,
      extensions: [
        LANGUAGES[language],
        colouring,
        THEME,
        OVERTYPING,
        lintGutter(),
        lineNumbers(),
        history(),
        bracketMatching(),
        keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap]),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) onChange(state.doc.toString());
        }),
      ],
    });
  }

  /** As a step of its own, which the editor's undo takes back. */
  setText(text: string): void {
    const { doc } = this.#view.state;
    if (text === doc.toString()) return;
    const changes = { from: 0, to: doc.length, insert: text };
    this.#view.dispatch({ changes, annotations: isolateHistory.of("full") });
    this.mark([]);
  }

  mark(problems: readonly Problem[]): void {
    const diagnostics = problems.flatMap((problem) => {
      const { severity, line, text } = problem;
      if (!line) return [];
      const diagnostic = { ...this.#span(line), severity, message: text };
      this.#problems.set(diagnostic, problem);
      return diagnostic;
    });
    this.#view.dispatch(setDiagnostics(this.#view.state, diagnostics));
  }

  /** Where edits have moved a problem's mark to. Null if it is gone. */
  lineOf(problem: Problem): number | null {
    const { state } = this.#view;
    let line = null;
    forEachDiagnostic(state, (diagnostic, from) => {
      if (this.#problems.get(diagnostic) === problem) line = state.doc.lineAt(from).number;
    });
    return line;
  }

  focus(): void {
    this.#view.focus();
  }

  goTo(line: number): void {
    const anchor = this.#span(line).from;
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.#view.dispatch({ selection: { anchor }, effects });
    this.focus();
  }

  #span(number: number): { from: number; to: number } {
    const { doc } = this.#view.state;
    const { from, to, text } = doc.line(Math.min(number, doc.lines));
    return { from: from + Math.max(0, text.search(/\S/)), to };
  }
}
