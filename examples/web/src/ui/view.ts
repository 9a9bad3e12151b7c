import type { ComponentChildren } from "preact";
import type { Game } from "../solving/game";

/** How one puzzle appears on the page. */
export interface View<P> {
  readonly game: Game<P>;
  readonly title: string;
  readonly rules: string;
  /** What may be typed into the text box. */
  readonly textLabel: string;
  /** The puzzle itself, to play on. */
  Board(): ComponentChildren;
  /** Further means of play, which a narrow screen shows after the solver. */
  Tools?(): ComponentChildren;
  /** Its buttons besides Solve, Next solution and Stop. */
  Actions(): ComponentChildren;
  /** Ways to choose another puzzle of this kind. */
  Chooser(): ComponentChildren;
  /** A solution in small. */
  Preview(props: { solution: P }): ComponentChildren;
}
