/** Undo and redo, over states that never change. */

import { at, same } from "../lists";

export const MOST_UNDOS = 200;

export interface History<S> {
  readonly states: readonly S[];
  /** The index of the present state. */
  readonly now: number;
}

export function present<S>({ states, now }: History<S>): S {
  return at(states, now);
}

/** With `state` as a new step, or in place of the latest if it `continues` that. */
export function recorded<S>(history: History<S>, state: S, continues: boolean): History<S> {
  if (same(state, present(history))) return history;
  const past = history.states.slice(0, continues ? history.now : history.now + 1);
  const states = same(state, past.at(-1)) ? past : [...past.slice(-MOST_UNDOS), state];
  return { states, now: states.length - 1 };
}

/** Back or forward by that many steps, or null if there is no such state. */
export function travelled<S>({ states, now }: History<S>, steps: number): History<S> | null {
  return states[now + steps] ? { states, now: now + steps } : null;
}

/** With `earlier` states that undo reaches: just after the given one, or else first of all. */
export function spliced<S>(
  { states, now }: History<S>,
  earlier: readonly S[],
  after?: S,
): History<S> {
  const index = Math.min(now, after === undefined ? 0 : states.indexOf(after) + 1);
  return { states: states.toSpliced(index, 0, ...earlier), now: now + earlier.length };
}
