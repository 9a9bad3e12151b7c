import { Game } from "../../state/game";
import { refusal } from "../puzzle";
import {
  type Entry,
  entryAt,
  type Grid,
  gridOf,
  isHeader,
  type Place,
  sizeOf,
  withEntry,
} from "./grid";
import { puzzle } from "./puzzle";
import { readBlock } from "./text";

export const game = new Game(puzzle);

/** Whoever types a header is setting up a challenge, so the digits that follow are given. */
export function enter(place: Place, entry: Entry): void {
  const change = (grid: Grid) => withEntry(grid, place, entry);
  if (isHeader(place)) game.amend(change, { settingUp: true }, `header ${place}`);
  else game.edit(change);
}

/** A block of cells goes in with its top left at the place. A whole grid is loaded. */
export function paste(place: Place, text: string): void {
  const { challenge, settingUp } = game.state.value;
  const problem = refusal(() => {
    const block = readBlock(text, place, sizeOf(challenge));
    const setsUp = block.some(([where]) => isHeader(where));
    // A spreadsheet of one's own moves has gaps where the givens are.
    const entries = block.filter(
      ([where, entry]) => entry || settingUp || setsUp || !entryAt(challenge, where),
    );
    const change = (grid: Grid) => entries.reduce((sofar, it) => withEntry(sofar, ...it), grid);
    if (setsUp) game.amend(change, { settingUp: true });
    else game.edit(change);
  });
  if (!problem) return;
  // A square of digits that is merely misplaced would read as a smaller grid.
  const isWhole =
    /\d\d.*\n.*\d|[[/]/.test(text) || text.trim().split("\n").length > sizeOf(challenge);
  if (isWhole) game.paste(text);
  else game.notice.value = { tone: "bad", text: `The block could not be pasted. ${problem}` };
}

/** What the last change of size started from, so that passing a smaller size cuts nothing off. */
let resizing: { from: Grid; to: Grid } | null = null;

/** Keeps the headers and digits that fit. */
export function resize(size: number): void {
  const challenge = game.challenge.value;
  const from = resizing?.to === challenge ? resizing.from : challenge;
  game.amend((grid) => gridOf(size, (place) => entryAt(grid, place) ?? entryAt(from, place)));
  resizing = { from, to: game.challenge.value };
}
