/** Keeps the puzzle in the address, as `#v=1&NAME=CHALLENGE&position=POSITION` in the text forms. */

import { effect, type Signal } from "@preact/signals";
import { BadInput, refusal } from "./puzzles/puzzle";
import type { Game } from "./solving/game";
import type { View } from "./ui/view";

const VERSION = "1";

/** Opens the puzzle in the address, now and when it changes, and writes every move back to it. */
export function followAddress(
  views: readonly View<unknown>[],
  current: Signal<View<unknown>>,
): void {
  function open(): void {
    if (!location.hash) return;
    const fields = new URLSearchParams(location.hash.slice(1));
    const problem = refusal(() => {
      if ((fields.get("v") ?? VERSION) !== VERSION) throw new BadInput("It is for a newer page.");
      const view = views.find(({ game }) => fields.has(game.puzzle.name));
      if (!view) throw new BadInput("It names no puzzle.");
      current.value = view;
      restore(view.game, fields);
    });
    if (problem) {
      const text = `The link could not be read. ${problem}`;
      current.value.game.notice.value = { tone: "bad", text };
    }
  }
  open();
  addEventListener("hashchange", open);
  effect(() => history.replaceState(null, "", `#${fieldsOf(current.value.game)}`));
}

function restore<P>(game: Game<P>, fields: URLSearchParams): void {
  const { puzzle } = game;
  const challengeText = fields.get(puzzle.name);
  if (!challengeText) return;
  const challenge = puzzle.read(challengeText);
  const position = puzzle.read(fields.get("position") ?? challengeText);
  if (!puzzle.keeps(position, challenge)) throw new BadInput("Its position is of another puzzle.");
  game.begin(challenge, position);
}

function fieldsOf<P>({ puzzle, challenge, position }: Game<P>): URLSearchParams {
  const oneLine = (value: P) => puzzle.write(value).replace(/\s+/g, " ");
  const fields = new URLSearchParams({ v: VERSION, [puzzle.name]: oneLine(challenge.value) });
  if (!puzzle.keeps(challenge.value, position.value)) {
    fields.set("position", oneLine(position.value));
  }
  return fields;
}
