import type { Puzzle } from "../src/puzzles/puzzle";
import { Game } from "../src/state/game";
import { keepSaved, restore } from "../src/state/saving";

/** As much of a browser's Storage as the page uses. */
export class FakeStorage {
  readonly items = new Map<string, string>();

  constructor(public longestValue = Infinity) {}

  getItem(key: string): string | null {
    return this.items.get(key) ?? null;
  }

  setItem(key: string, value: string): void {
    if (value.length > this.longestValue) throw new Error("The quota is exceeded");
    this.items.set(key, value);
  }

  removeItem(key: string): void {
    this.items.delete(key);
  }
}

/** A tab that shows one puzzle. Only the tab in front may be played in. */
export class Tab<P> {
  game!: Game<P>;
  #close = () => {};

  constructor(
    readonly puzzle: Puzzle<P>,
    readonly localStorage = new FakeStorage(),
    readonly sessionStorage = new FakeStorage(),
  ) {
    this.reload();
  }

  bringToFront(): void {
    const { localStorage, sessionStorage } = this;
    Object.assign(globalThis, { localStorage, sessionStorage });
  }

  reload(): void {
    this.#close();
    this.bringToFront();
    this.game = new Game(this.puzzle);
    restore(this.game);
    this.#close = keepSaved(this.game);
  }
}
