/** A board as five rows of ten letters. */

import { quoted } from "../../words";
import { BadInput } from "../puzzle";
import {
  badLine,
  type Line,
  numberedLines,
  plain,
  refuseForm,
  uncommented,
  withoutTitles,
} from "../text";
import { type Board, cellsOf, EMPTY, HEIGHT, pieceFault, pieceShaped, WIDTH } from "./board";
import { type Letter, pieceName } from "./pieces";

const UPRIGHT_ROW = /^\s*([\w.-][\s,;]*){5}$/;

export function write(board: Board): string {
  return board.join("\n");
}

export function read(text: string): Board {
  const lines = numberedLines(uncommented(withDots(plain(text))));
  refuseForm(
    lines,
    "xoxo",
    "a board in Prolog, ASP, Python or JSON",
    /\bgiven\(|\[\s*[["']|^\s*\{/,
  );
  if (lines.length >= WIDTH && lines.slice(-WIDTH).every(({ text }) => UPRIGHT_ROW.test(text))) {
    refuseForm(lines, "xoxo", "an upright board", UPRIGHT_ROW);
  }
  const aboveBoard = lines.slice(0, -HEIGHT).map((line) => line.text);
  const isTitle = (text: string) => aboveBoard.includes(text) && !isRow(text);
  const rows = withoutTitles(lines, isTitle).flatMap(rowsOn);
  if (rows.length !== HEIGHT) {
    throw new BadInput(`A board has ${HEIGHT} rows, but the text has ${rows.length}.`);
  }
  const letters = lettersByShape(rows);
  return rows.map((row) => [...row].map((symbol) => letters.get(symbol) ?? EMPTY).join(""));
}

/** A spreadsheet's empty cells, and the cells of the printed picture, as plain rows. */
function withDots(text: string): string {
  const sheetRow = /^\w?([\t,;])(\w?\1){8}\w? *$/gm;
  const dotted = (row: string, separator: string) =>
    row
      .split(separator)
      .map((cell) => cell.trim() || EMPTY)
      .join("");
  // With more, an empty row could be spacing.
  return (text.match(sheetRow)?.length === HEIGHT ? text.replace(sheetRow, dotted) : text)
    .replaceAll("…", "...")
    .replace(/^ *\u2502.*/gm, (row) => row.replace(/(\S)[xo]\b|[\u2500-\u257f]/g, "$1"));
}

/** Or part of a row, or a whole board, none of which may be skipped as a title. */
function isRow(text: string): boolean {
  const cells = text.replace(/[\s,;|/"]/g, "");
  return text.includes("..") || /^([a-z._-]{10}|[a-z._-]{50}|[ILYNVZTPWU]+)$/i.test(cells);
}

/** A line holds one row, with or without separators, or several rows as words. */
function rowsOn(line: Line): string[] {
  const words =
    line.text
      .toUpperCase()
      .replace(/[_·-]/g, EMPTY)
      .match(/[^\s,;|/"]+/g) ?? [];
  const stray = words.join("").match(/[^A-Z1-9.]/u)?.[0];
  if (stray) throw badLine(line, `${quoted(stray)} is neither a letter nor a dot`);
  if (words.every((word) => word.length === WIDTH)) return words;
  const row = words.join("");
  if (row.length !== WIDTH) {
    throw badLine(line, `a row has ${WIDTH} letters and dots, not ${row.length}`);
  }
  return [row];
}

/** People use letters of their own, so it is the shape that says which piece a letter means. */
function lettersByShape(rows: Board): Map<string, Letter> {
  const letters = new Map<string, Letter>();
  for (const symbol of new Set(rows.join("").replaceAll(EMPTY, ""))) {
    const cells = cellsOf(rows, symbol);
    const letter = pieceShaped(cells);
    if (!letter) throw new BadInput(`The cells marked ${symbol} are none of the ten pieces.`);
    if ([...letters.values()].includes(letter)) {
      throw new BadInput(`The ${pieceName(letter)} piece is on the board twice.`);
    }
    const fault = pieceFault(letter, cells);
    if (fault) throw new BadInput(`At the cells marked ${symbol}, ${fault}.`);
    letters.set(symbol, letter);
  }
  return letters;
}
