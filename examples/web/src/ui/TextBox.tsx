import { useSignal } from "@preact/signals";
import { readPasted } from "../puzzles/pasted";
import { refusal } from "../puzzles/puzzle";
import { LONGEST_TEXT } from "../puzzles/text";
import { hasOwnRules } from "../rules/programs";
import { linkTo } from "../state/address";
import type { Game, Notice } from "../state/game";
import { sentences } from "../words";
import { Button } from "./Button";

/** The position as text to type over, and the ways to copy what is on the board. */
export function TextBox<P>({ game, label }: { game: Game<P>; label: string }) {
  const { puzzle, text } = game;
  const { draft } = game.state.value;
  const problem = draft && refusal(() => readPasted(puzzle, draft.text));
  const uncopied = useSignal<{ text: string; notice: Notice } | null>(null);

  async function copy(content: () => string, done: () => string) {
    const remarks = game.settle();
    if (!remarks) return;
    const text = content();
    try {
      await navigator.clipboard.writeText(text);
      game.notice.value = { tone: "good", text: sentences(done(), ...remarks) };
    } catch {
      const advice = "The browser allows no copying here. Select the text below the buttons.";
      game.notice.value = { tone: "bad", text: sentences(advice, ...remarks) };
      uncopied.value = { text, notice: game.notice.value };
    }
  }

  const copyText = () =>
    copy(
      () => `${puzzle.write(game.visible.value)}\n`,
      () =>
        sentences(
          "Copied.",
          game.shown.value && "It holds the solution in view.",
          puzzle.unfinished?.(game.challenge.value) ?? `“pylogic solve ${puzzle.name} -” reads it.`,
        ),
    );
  const copyLink = () =>
    copy(
      () => linkTo(game),
      () =>
        sentences(
          "Link copied.",
          game.shown.value && "It holds the solution in view.",
          hasOwnRules(puzzle) && "It leaves your rules out.",
        ),
    );

  return (
    <>
      <label class="field">
        {label}
        <textarea
          rows={Math.min(10, Math.max(2, text.split("\n").length))}
          value={text}
          maxLength={LONGEST_TEXT + 1}
          spellcheck={false}
          autocapitalize="off"
          autocomplete="off"
          aria-invalid={!!problem}
          aria-describedby="text-notice"
          onInput={(event) => game.type(event.currentTarget.value)}
        />
      </label>
      <p id="text-notice" class="small">
        {draft && sentences("Not loaded.", problem)}
      </p>
      <div class="actions">
        <Button onClick={() => game.loadText()}>Load text</Button>
        <Button unavailable={!draft} onClick={() => game.discardText()}>
          Discard text
        </Button>
        <Button onClick={copyText}>Copy text</Button>
        <Button onClick={copyLink}>Copy link</Button>
      </div>
      {uncopied.value?.notice === game.notice.value && (
        <textarea
          class="listing"
          aria-label="To copy"
          readOnly
          rows={5}
          value={uncopied.value.text}
        />
      )}
    </>
  );
}
