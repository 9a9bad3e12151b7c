import { useSignal, useSignalEffect } from "@preact/signals";
import { refusal } from "../puzzles/puzzle";
import type { Game, Notice } from "../solving/game";
import { Button } from "./Button";

/** The position as text, to copy or to type over. */
export function TextBox<P>({ game, label }: { game: Game<P>; label: string }) {
  const { puzzle, position } = game;
  const draft = useSignal(puzzle.write(position.value));
  const notice = useSignal<Notice | null>(null);

  useSignalEffect(() => {
    draft.value = puzzle.write(position.value);
    notice.value = null;
  });

  function load() {
    const problem = refusal(() => game.begin(puzzle.read(draft.value)));
    notice.value = problem ? { tone: "bad", text: problem } : null;
  }

  async function copy(text: string, done: string, byHand: string) {
    try {
      await navigator.clipboard.writeText(text);
      notice.value = { tone: "good", text: done };
    } catch {
      notice.value = { tone: "bad", text: `The browser allows no copying here. ${byHand}` };
    }
  }

  const copyText = () =>
    copy(
      `${puzzle.write(position.value)}\n`,
      `Copied. “pylogic solve ${puzzle.name} -” reads it.`,
      "Select the text above.",
    );
  const copyLink = () => copy(location.href, "Link copied.", "Use the address bar.");

  return (
    <>
      <label class="field">
        {label}
        <textarea
          rows={Math.min(10, Math.max(2, draft.value.split("\n").length))}
          value={draft.value}
          spellcheck={false}
          autocapitalize="off"
          aria-invalid={notice.value?.tone === "bad"}
          aria-describedby="text-notice"
          onInput={(event) => {
            draft.value = event.currentTarget.value;
          }}
        />
      </label>
      <div class="actions">
        <Button onClick={load}>Load text</Button>
        <Button onClick={copyText}>Copy text</Button>
        <Button onClick={copyLink}>Copy link</Button>
      </div>
      <p id="text-notice" role="status" aria-label="Text" class={`notice ${notice.value?.tone}`}>
        {notice.value?.text}
      </p>
    </>
  );
}
