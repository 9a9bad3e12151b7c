/** A game in storage: its history, with each position written once in its text form. */

import { batch, effect } from "@preact/signals";
import * as v from "valibot";
import { at, same } from "../lists";
import type { Puzzle } from "../puzzles/puzzle";
import type { Game } from "./game";
import { type History, MOST_UNDOS, present, spliced } from "./history";
import { checkScene, type State } from "./state";
import { forget, keep, recall, TAB_THEN_BROWSER } from "./storage";

const SAVED = v.object({
  sitting: v.string(),
  positions: v.array(v.string()),
  now: v.number(),
  states: v.array(
    v.object({
      challenge: v.number(),
      position: v.number(),
      shown: v.nullable(
        v.object({
          solutions: v.array(v.number()),
          index: v.number(),
          step: v.nullable(v.number()),
        }),
      ),
      settingUp: v.boolean(),
      draft: v.nullable(v.object({ text: v.string(), leads: v.boolean() })),
    }),
  ),
});

/** Takes the game from storage, if it is there and sound. */
export function restore<P>(game: Game<P>): void {
  const saved = recall(game.puzzle.name, TAB_THEN_BROWSER, (data) => decoded(game.puzzle, data));
  if (!saved) return;
  batch(() => {
    game.adopt(saved.history);
    game.sitting.value = saved.sitting;
  });
}

/** Saves every change, until the returned function is called. */
export function keepSaved<P>(game: Game<P>): () => void {
  const { puzzle } = game;
  const untouched = game.history.value;
  /** What other tabs left in the lasting copy, and the state of this tab's that it came after. */
  let others: { states: State<P>[]; after?: State<P> } = { states: [] };
  let written: unknown = null;
  const lasting = () => recall(puzzle.name, ["localStorage"], (data) => data);

  return effect(() => {
    const history = game.history.value;
    const encode = (it: History<State<P>>) => encoded(puzzle, it, game.sitting.value);
    const own = [history, { states: [present(history)], now: 0 }].map(encode);
    const failed = keep(puzzle.name, ["sessionStorage"], ...own);
    // Merely looking must not displace what another tab has saved since.
    if (history !== untouched) {
      if (!same(lasting(), written)) {
        others = {
          states: savedElsewhere(puzzle, history),
          after: history.states[history.now - 1],
        };
      }
      const all = spliced(history, others.states, others.after);
      failed.push(...keep(puzzle.name, ["localStorage"], encode(all), ...own));
      written = lasting();
    }
    // After a reload, an older state would win over the newer one in the address.
    forget(puzzle.name, failed);
  });
}

/** The states up to the lasting copy's present that a history lacks. */
function savedElsewhere<P>(puzzle: Puzzle<P>, history: History<State<P>>): State<P>[] {
  const saved = recall(puzzle.name, ["localStorage"], (data) => decoded(puzzle, data).history);
  const identity = (state: State<P>) => JSON.stringify(converted(state, puzzle.write));
  const known = new Set(history.states.map(identity));
  const past = saved?.states.slice(0, saved.now + 1) ?? [];
  return past.filter((state) => !known.has(identity(state))).slice(-MOST_UNDOS);
}

function encoded<P>(puzzle: Puzzle<P>, { states, now }: History<State<P>>, sitting: string) {
  const numbers = new Map<P, number>();
  const numberOf = (position: P) => {
    if (!numbers.has(position)) numbers.set(position, numbers.size);
    return numbers.get(position) as number;
  };
  const numbered = states.map((state) => converted(state, numberOf));
  const positions = [...numbers.keys()].map(puzzle.write);
  return { sitting, positions, now, states: numbered } satisfies v.InferOutput<typeof SAVED>;
}

function decoded<P>(puzzle: Puzzle<P>, data: unknown) {
  const saved = v.parse(SAVED, data);
  const positions = saved.positions.map((text) => puzzle.read(text));
  const states = saved.states.map((state) => converted(state, (number) => at(positions, number)));
  for (const state of states) checkScene(puzzle, state);
  at(states, saved.now);
  return { history: { states, now: saved.now }, sitting: saved.sitting };
}

function converted<A, B>(state: State<A>, convert: (position: A) => B) {
  const { challenge, position, shown } = state;
  return {
    ...state,
    challenge: convert(challenge),
    position: convert(position),
    shown: shown && { ...shown, solutions: shown.solutions.map(convert) },
  };
}
