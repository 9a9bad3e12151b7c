/** Reading an engine's answer, and checking it. It may be anything that a user's program gives. */

import type { EngineName, Rows } from "../engines/protocol";
import type { Puzzle } from "../puzzles/puzzle";
import { quoted } from "../words";

export interface Answer<P> {
  /** As much of it as can be drawn. */
  readonly position: P;
  /** The rules that it breaks; none if it is a solution. */
  readonly faults: readonly string[];
  /** Whether it fills in all of the position that was asked about, rightly or not. */
  readonly isWhole: boolean;
  /** As ASP writes them, in order: the same for equal answers, from either engine. */
  readonly atoms: readonly string[];
}

type Entry = readonly [key: string, value: string];

export function checked<P>(puzzle: Puzzle<P>, asked: P, from: EngineName, rows: Rows): Answer<P> {
  const { logic } = puzzle;
  const { name, arity, slotArity } = logic.atom;
  const slots = logic.slots(asked);
  const entries = (
    from === "prolog"
      ? slots.map((slot): Entry => [slot.key, slot.valueIn(rows) ?? "_"])
      : rows.map((row): Entry => [row.slice(0, slotArity).join(), row.slice(slotArity).join()])
  ).filter(([, value]) => !value.split(",").includes("_"));

  const values = new Map(slots.map(({ key }): [string, string[]] => [key, []]));
  const faults: string[] = [];
  if (from === "asp" && !rows.length) faults.push(`it shows no atom ${name}/${arity}`);
  for (const [key, value] of entries) {
    const known = values.get(key);
    if (known) known.push(value);
    else faults.push(`${quoted(`${name}(${key},${value})`)} names no place of this puzzle`);
  }
  for (const slot of slots) {
    const [value, second] = values.get(slot.key) ?? [];
    if (value === undefined) faults.push(`${slot.name} is left open`);
    else if (second) faults.push(`${slot.name} holds both ${quoted(value)} and ${quoted(second)}`);
    else if (!logic.value.pattern.test(value)) {
      faults.push(`${slot.name} holds ${quoted(value)}, which is no ${logic.value.noun}`);
    }
  }

  const drawable = (key: string) => values.get(key)?.find((it) => logic.value.pattern.test(it));
  const position = logic.filled(asked, drawable);
  const isWhole = !faults.length && puzzle.keeps(position, asked);
  if (!faults.length) {
    if (!isWhole) faults.push("it changes what was given or placed");
    faults.push(...puzzle.violations(position));
  }
  return { position, faults, isWhole, atoms: entries.map((entry) => `${name}(${entry})`).sort() };
}
