/** A grid as a list of rows, or as a table. */

import { at } from "../../../lists";
import { quoted } from "../../../words";
import { BadInput } from "../../puzzle";
import { badLine, numberedLines, plain, prologRows, refuseForm, uncommented } from "../../text";
import {
  type Entry,
  type Grid,
  gridOf,
  HEADER_DIGITS,
  isHeader,
  LARGEST_SIZE,
  type Place,
  placeName,
} from "../grid";
import { hasList, listedRows } from "./list";
import { BLANK, NUMBER, type Row, THOUSANDS } from "./row";
import { splitAlike, tableRows } from "./table";

export const write: (grid: Grid) => string = prologRows;

export function read(text: string): Grid {
  const lines = numberedLines(uncommented(plain(text)));
  refuseForm(lines, "grid", "ASP facts", /\b(size|header|given)\(.*\)\s*\./);
  const rows = hasList(lines)
    ? listedRows(lines)
    : tableRows(numberedLines(plain(text).replace(/\/\*[\s\S]*?\*\//g, uncommented)));
  const size = rows.length - 1;
  if (size < 1 || size > LARGEST_SIZE) {
    throw new BadInput(
      `A grid has a header row and 1 to ${LARGEST_SIZE} more, not ${Math.max(size, 0)}.`,
    );
  }
  for (const { line, words } of rows) {
    if (words.length !== rows.length) {
      throw badLine(
        line,
        `${rows.length} rows need ${rows.length} entries each, not ${words.length}`,
      );
    }
  }
  return gridOf(size, (place) => readEntry(at(rows, place[0]), place[1], place));
}

/** Cells as a spreadsheet copies them, for a grid of that size from a place on. Throws BadInput. */
export function readBlock(text: string, [top, left]: Place, size: number): [Place, Entry][] {
  const lines = plain(text).replace(/\n$/, "").split("\n");
  const rows = splitAlike(lines.map((text, index) => ({ number: index + 1, text })));
  return rows.flatMap((row, down) =>
    row.words.map((_, right): [Place, Entry] => {
      const place: Place = [top + down, left + right];
      if (Math.max(...place) > size) {
        throw new BadInput(`From ${placeName([top, left])}, it reaches past the edge of the grid.`);
      }
      const entry = readEntry(row, right, place);
      if (!entry && isHeader(place)) throw badLine(row.line, `${placeName(place)} is blank`);
      return [place, entry];
    }),
  );
}

function readEntry({ line, words }: Row, index: number, place: Place): Entry {
  const word = at(words, index);
  if (BLANK.test(word)) return null;
  if (THOUSANDS.test(word)) {
    throw badLine(
      line,
      `${quoted(word)} could be a fraction or thousands; write it in digits alone`,
    );
  }
  const largest = isHeader(place) ? 10 ** HEADER_DIGITS - 1 : 9;
  const number = NUMBER.test(word) ? Number(word.replace(",", ".")) : Number.NaN;
  if (/e/i.test(word) && number > 99 && !word.replace(/[.,]/, "").includes(String(number))) {
    throw badLine(line, `${quoted(word)} looks rounded; write it with all its digits`);
  }
  if (Number.isInteger(number) && number >= 1 && number <= largest) return number;
  throw badLine(line, `${placeName(place)} is ${quoted(word)}, not a number from 1 to ${largest}`);
}
