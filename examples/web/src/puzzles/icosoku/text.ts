/** The toy as twelve numbers, or as the sections `pegs:` and `placed:` once it has tiles on it. */

import { at, range, same } from "../../lists";
import { quoted } from "../../words";
import { BadInput } from "../puzzle";
import {
  badLine,
  cellsOf,
  type Line,
  numberedLines,
  plain,
  refuseForm,
  SEPARATORS,
  uncommented,
  withoutTitles,
} from "../text";
import { FACES, kindOf, overusedKinds, STOCK, type Tile, type Toy, turned, VERTICES } from "./toy";

/** What fits on the head of a peg. Five tiles make 15 dots at most. */
const LARGEST_PEG = 99;
const SECTIONS = ["version", "faces", "tiles", "pegs", "placed"] as const;
const OWN_WORDS =
  /^\s*(placed|pinned|lettering|pegs \d+|[a-l]{3} \d{3}|solid\s+\w+hedron)\b|\b(version|pegs|faces|tiles|solid)\s*:|\b([a-l]|[a-l]{3})\s*[=:]\s*\d/i;
const CODE = /\b(icosoku_\w+|peg|face|tile|cap)\(|\b(cap|Tiles)\s*=|^\s*\{/;

type Section = (typeof SECTIONS)[number];

export function write({ pegs, tiles }: Toy): string {
  const placed = FACES.flatMap((face, index) => (tiles[index] ? `${face}=${tiles[index]}` : []));
  if (!placed.length) return pegs.join(" ");
  const inFours = placed.map((entry, index) => (index % 4 ? " " : "\n") + entry).join("");
  return `version: 1\npegs: ${pegs.join(" ")}\nplaced:${inFours}`;
}

export function read(text: string): Toy {
  const lines = numberedLines(uncommented(withNamedPegs(plain(text))));
  refuseForm(lines, "icosoku", "a toy in Prolog, ASP, MiniZinc or JSON", CODE);
  const words = sections(withoutTitles(lines, isTitle));
  const future = words.version.find((word) => word.text !== "1");
  if (future) throw badLine(future, `this page reads version 1, not ${quoted(future.text)}`);
  refuseOthers(words.faces, FACES, "faces");
  refuseOthers(words.tiles, STOCK, "tiles");
  const toy = { pegs: readPegs(words.pegs), tiles: readTiles(words.placed) };
  const [overused] = overusedKinds(toy);
  if (overused) throw new BadInput(`Tile ${overused} is placed more often than the toy has it.`);
  return toy;
}

/** With a header of vertices, perhaps in a comment, joined to the row below it. */
function withNamedPegs(text: string): string {
  const lines = numberedLines(text);
  const vertexIn = (word: string) => word.toLowerCase().match(/^(?:\w+[_ ])?([a-l])$/)?.[1] ?? [];
  const namesIn = ({ text }: Line) => text.split(/\W+/).flatMap(vertexIn);
  const header = lines.find(
    (line) => same(namesIn(line).sort(), VERTICES) && !/\d\W+\w+\W+\d/.test(line.text),
  );
  const row = header && lines[lines.indexOf(header) + 1];
  if (!row || /\b[a-l]\s*[=:]|^\s*\w+:\s/i.test(row.text)) return text;
  const separator =
    SEPARATORS.find((sign) => header.text.includes(sign) && row.text.includes(sign)) ?? " ";
  const cells = cellsOf(row.text, separator);
  const headings = cellsOf(header.text, separator);
  const isBare =
    /^\s*[#%] /.test(header.text) ||
    (header.text.match(/\w+/g)?.length === VERTICES.length && !header.text.includes("#"));
  const columns = isBare && headings.length !== cells.length ? namesIn(header) : headings;
  const linesWith = (...changes: [Line, string][]) =>
    changes.reduce((all, [line, it]) => all.with(line.number - 1, it), text.split("\n")).join("\n");
  // In the usual order, the pegs may be laid out in any way.
  if (same(columns, VERTICES)) return linesWith([header, ""]);
  if (columns.length !== cells.length) {
    throw badLine(
      row,
      `the header has ${columns.length} columns, but this row has ${cells.length}`,
    );
  }
  const entries = columns.flatMap((name, index) =>
    [...vertexIn(name)].map((vertex) => `${vertex}=${cells[index]}`),
  );
  const further = columns.flatMap((name, index) =>
    /^(placed|pinned|lettering)$/i.test(name) && cells[index] ? `${name}: ${cells[index]}` : [],
  );
  return linesWith([header, ""], [row, [...entries, ...further].join(" ")]);
}

function isTitle(text: string): boolean {
  return !OWN_WORDS.test(text) && /\p{L}{2}/u.test(text) && text.split(/\b\d+\b/).length < 6;
}

/** The words of each section, each with its line's number. Those before any heading are pegs. */
function sections(lines: readonly Line[]): Record<Section, Line[]> {
  const words: Record<Section, Line[]> = {
    version: [],
    faces: [],
    tiles: [],
    pegs: [],
    placed: [],
  };
  let current: Section = "pegs";
  for (const line of lines) {
    const tight = line.text
      // The table that `solve` prints, and the stars of `hint`.
      .replace(/^\s*face\s*\|.*/i, "placed:")
      .replace(/^\s*([a-l]{3})\s*\|.*\|([\d\s]+).*/, "$1 $2")
      .replace(/(?<=\w)\*(?!\S)|^\s*pegs\b(?!\s*:)\s*=?/gi, "")
      .replace(/\b([a-l]{3})[\s=:]+(\d)[ /,]*(\d)[ /,]*(\d)\b/gi, "$1=$2$3$4")
      .replace(/\b([a-l])[\s,;=:|"]+(?=\d)/gi, "$1=");
    for (const [text, heading] of tight.matchAll(/([a-z]{4,})\s*:|[^\s,;|[\]()"]+/gi)) {
      const section = SECTIONS.find((name) => name === heading?.toLowerCase());
      if (section) current = section;
      else if (!heading) words[current].push({ number: line.number, text });
      else throw badLine(line, `this page plays the standard toy, and reads no ${quoted(text)}`);
    }
  }
  return words;
}

/** Faces and tiles may be listed, in any order and any turn, if they are the toy's own. */
function refuseOthers(words: readonly Line[], own: readonly string[], noun: string): void {
  const [first] = words;
  if (
    first &&
    !same(words.map(({ text }) => kindOf(text.toLowerCase())).sort(), own.map(kindOf).sort())
  ) {
    throw badLine(first, `this page plays the standard toy, which has other ${noun}`);
  }
}

function readPegs(words: readonly Line[]): number[] {
  const pegs = new Map<string | undefined, number>();
  for (const [index, word] of words.entries()) {
    const [, letter, digits] =
      word.text.toLowerCase().match(/^(?:([a-l])=)?(\d+(?:\.00?|(?:\.\d+)?e\+?\d\d?)?)$/) ?? [];
    // Among plain numbers, a letter is a slip for a digit.
    const slip = letter && !words[0]?.text.includes("=") && word.text.charAt(0);
    if (slip || !Number.isInteger(Number(digits)) || Number(digits) > LARGEST_PEG) {
      throw badLine(
        word,
        `${quoted(slip || word.text)} is not a whole number from 0 to ${LARGEST_PEG}`,
      );
    }
    if (letter && pegs.has(letter)) throw badLine(word, `peg ${letter} is given twice`);
    pegs.set(letter ?? VERTICES[index], Number(digits));
  }
  if (words.length !== VERTICES.length) {
    throw new BadInput(`The toy has ${VERTICES.length} pegs, but the text has ${words.length}.`);
  }
  return VERTICES.map((letter) => {
    const peg = pegs.get(letter);
    if (peg === undefined) throw new BadInput(`Peg ${letter} is missing.`);
    return peg;
  });
}

function readTiles(words: readonly Line[]): (Tile | null)[] {
  const tiles: (Tile | null)[] = FACES.map(() => null);
  for (const word of words) {
    const [, name, dots] = word.text.toLowerCase().match(/^([a-l]{3})=(\d{3})$/) ?? [];
    if (!name || !dots)
      throw badLine(word, `${quoted(word.text)} is not a face and its tile, like abc=012`);
    // A face may be named from any of its corners; its dots turn with its name.
    const turns = range(3).find((count) => FACES.includes(range(count).reduce(turned, name)));
    if (turns === undefined) throw badLine(word, `${name} is not a face, read clockwise`);
    const face = FACES.indexOf(range(turns).reduce(turned, name));
    if (tiles[face]) throw badLine(word, `face ${at(FACES, face)} has two tiles`);
    tiles[face] = range(turns).reduce(turned, dots);
  }
  return tiles;
}
