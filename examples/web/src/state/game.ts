import { batch, computed, signal } from "@preact/signals";
import { same } from "../lists";
import { readPasted } from "../puzzles/pasted";
import { hasPart, type Part, type Puzzle, partsAdded, refusal, withParts } from "../puzzles/puzzle";
import type { Run } from "../solving/run";
import { type History, present, recorded, travelled } from "./history";
import { corrected, type Scene, type State, unplayed, visibleOf } from "./state";

export interface Notice {
  readonly tone: "plain" | "good" | "bad";
  readonly text: string;
}

/** A move that is begun and not made. */
export interface Hand {
  /** What to say when it is given up so that the position can be searched or copied. */
  readonly leftOut?: string;
  /** Makes the move. Gives the reason, if it cannot be made. */
  finish?(): string | null;
}

/** One puzzle's state, every way to change it, and what holds only until it changes. */
export class Game<P, H extends Hand = Hand> {
  readonly history;
  /** Tells this sitting from those that other links began. */
  readonly sitting = signal(newSitting());

  readonly state = computed((): State<P> => present(this.history.value));
  readonly challenge = computed(() => this.state.value.challenge);
  readonly position = computed(() => this.state.value.position);
  readonly shown = computed(() => this.state.value.shown);
  readonly visible = computed(() =>
    visibleOf(this.puzzle, {
      challenge: this.challenge.value,
      position: this.position.value,
      shown: this.shown.value,
    }),
  );

  readonly hand = signal<H | null>(null);
  readonly notice = signal<Notice | null>(null);
  /** The latest searches, always of the present position. */
  readonly runs = signal<readonly Run<P>[]>([]);
  readonly task = signal<AbortController | null>(null);

  /** Moves that lead nowhere, for as long as those that they were tried with stand. */
  readonly #blame = signal<{ moves: readonly Part<P>[]; others: P } | null>(null);
  /** The keys of the moves to take back. */
  readonly blamed = computed(() => this.#blame.value?.moves.map(({ key }) => key) ?? []);

  /** Changes in a row that share a name are undone as one. */
  #gesture: string | null = null;

  constructor(readonly puzzle: Puzzle<P>) {
    const state: State<P> = { ...unplayed(puzzle.first), settingUp: false, draft: null };
    this.history = signal<History<State<P>>>({ states: [state], now: 0 });
  }

  begin(challenge: P, { settingUp } = { settingUp: false }): void {
    this.#change({ ...unplayed(challenge), settingUp });
  }

  open(scene: Scene<P>): void {
    this.#change({ ...scene, settingUp: !!this.puzzle.unfinished?.(scene.challenge) });
  }

  /** A move, or while setting up a change to the challenge. Says why, if it is refused. */
  edit(change: (position: P) => P): boolean {
    const position = change(this.position.value);
    if (!this.allows(position)) return false;
    if (this.state.value.settingUp) this.amend(change);
    else this.#change({ position });
    return true;
  }

  /** Whether the player may bring about that position. Says why, if not. */
  allows(position: P): boolean {
    const { challenge, shown, settingUp } = this.state.value;
    if (shown) {
      return this.#refuse("A solution is shown over your moves. Press “Hide solution” to play on.");
    }
    if (settingUp || this.puzzle.keeps(position, challenge)) return true;
    return this.#refuse("That is part of the challenge. Press “Set up” to change it.");
  }

  /** Changes the challenge beneath the moves. */
  amend(change: (position: P) => P, also: { settingUp?: true } = {}, gesture?: string): void {
    const { challenge, position } = this.state.value;
    const scene = { challenge: change(challenge), position: change(position), shown: null };
    this.#change({ ...scene, ...also }, gesture);
  }

  /** A move that an engine found. */
  advance(position: P): void {
    this.#change({ position });
  }

  blame(moves: readonly Part<P>[]): void {
    const { challenge, position } = this.state.value;
    const isSound = ({ key }: Part<P>) => moves.every((move) => move.key !== key);
    const sound = partsAdded(this.puzzle, position, challenge).filter(isSound);
    this.#blame.value = { moves, others: withParts(challenge, sound) };
  }

  /** This chooses no puzzle, so typed text keeps its lead. */
  clear(): void {
    this.#record(unplayed(this.challenge.value));
  }

  setUp(): void {
    const hand = this.state.value.draft?.leads ? null : this.hand.value;
    if (!this.#loadLeadingDraft()) return;
    this.#change({ settingUp: true, shown: null });
    this.hand.value = hand;
  }

  /** Makes the board the puzzle that the player means, ready to play. Says why, if it cannot. */
  play(): boolean {
    if (!this.#loadLeadingDraft() || !this.#finishSetUpMove()) return false;
    const missing = this.puzzle.unfinished?.(this.challenge.value);
    if (missing) return this.#refuse(missing);
    if (this.state.value.settingUp) this.#change({ settingUp: false });
    return true;
  }

  /**
   * Before a search or a copy, loads typed text and empties the hand. Gives remarks on what is left
   * out. Gives null, and says why, unless it is clear which puzzle the player means.
   */
  settle(): string[] | null {
    if (!this.#loadLeadingDraft()) return null;
    if (this.state.value.draft) {
      this.#refuse(`${NOT_LOADED} Press “Load text” for it, or “Discard text” for the board.`);
      return null;
    }
    if (!this.#finishSetUpMove()) return null;
    const leftOut = this.hand.value?.leftOut;
    this.hand.value = null;
    return leftOut ? [leftOut] : [];
  }

  /** Lays a checked solution over the moves. It keeps its number if it is among the `earlier`. */
  show(solution: P, earlier = this.shown.value?.solutions ?? []): void {
    const isIt = (other: P) => same(other, solution);
    const solutions = earlier.some(isIt) ? earlier : [...earlier, solution];
    const shown = { solutions, index: solutions.findIndex(isIt), step: null };
    this.#record({ shown, settingUp: false });
  }

  hide(): void {
    this.#record({ shown: null });
  }

  stepTo(step: number): void {
    const shown = this.shown.value;
    if (shown) this.#record({ shown: { ...shown, step } }, "stepping");
  }

  /** The text box, which holds the position unless something else is typed. */
  get text(): string {
    return this.state.value.draft?.text ?? this.puzzle.write(this.position.value);
  }

  type(text: string): void {
    const isNew = text !== this.puzzle.write(this.position.value);
    this.#record({ draft: isNew ? { text, leads: true } : null }, "typing");
  }

  discardText(): void {
    this.#record({ draft: null });
  }

  /** Puts the text on the board, in one step with the typing. Says why, if it cannot. */
  loadText(): boolean {
    const { draft, challenge, position, settingUp } = this.state.value;
    if (draft) {
      return this.#load(draft.text, (changes) => {
        this.#record({ ...changes, draft: null }, "typing");
        this.#gesture = null;
      });
    }
    this.#record(settingUp ? unplayed(position) : { shown: null });
    if (this.puzzle.keeps(challenge, position)) return true;
    this.#remark(
      settingUp
        ? "Your moves are now givens."
        : "That text is on the board already. After “Set up”, loading it makes your moves givens.",
    );
    return true;
  }

  /** Loads a text that was pasted onto the board. */
  paste(text: string): void {
    this.#load(text, (changes) => this.#change(changes));
  }

  canTravel(steps: number): boolean {
    return travelled(this.history.value, steps) !== null;
  }

  /** Undoes with -1, and redoes with 1. */
  travel(steps: number): void {
    const history = travelled(this.history.value, steps);
    if (history) this.adopt(history);
  }

  adopt(history: History<State<P>>): void {
    const [before, after] = [this.state.value, present(history)];
    this.#gesture = null;
    batch(() => {
      this.history.value = history;
      this.hand.value = null;
      this.interrupt();
      const subject = ({ challenge, position, draft }: State<P>) => [challenge, position, draft];
      if (!same(subject(before), subject(after))) this.runs.value = [];
      const blame = this.#blame.value;
      const stands = blame && this.puzzle.keeps(after.position, blame.others);
      const isLeft = (move: Part<P>) => hasPart(this.puzzle, after.position, move);
      this.#blame.value = stands ? { ...blame, moves: blame.moves.filter(isLeft) } : null;
    });
  }

  /** Ends the task in progress, unheard, and withdraws the last message. */
  interrupt(): void {
    this.task.value?.abort();
    this.task.value = null;
    this.notice.value = null;
  }

  #loadLeadingDraft(): boolean {
    return !this.state.value.draft?.leads || this.loadText();
  }

  /** A piece that was copied from a booklet belongs to the challenge, though it is still in hand. */
  #finishSetUpMove(): boolean {
    const problem = this.state.value.settingUp && this.hand.value?.finish?.();
    return !problem || this.#refuse(problem);
  }

  /** Reads a text, and has `keep` record what it makes of the board. Says why, if it cannot. */
  #load(text: string, keep: (changes: Partial<State<P>>) => void): boolean {
    const problem = refusal(() => {
      const scene = corrected(this.puzzle, this.state.value, readPasted(this.puzzle, text));
      keep({ ...scene, settingUp: !!this.puzzle.unfinished?.(scene.challenge) });
      const hasMoves = !this.puzzle.keeps(scene.challenge, scene.position);
      if (hasMoves) this.#remark("Loaded. Your moves are still moves, not givens.");
    });
    return !problem || this.#refuse(`The text could not be read. ${problem}`);
  }

  /** A change on the board, which is then newer than any typed text. */
  #change(changes: Partial<State<P>>, gesture?: string): void {
    const { draft } = this.state.value;
    this.#record({ ...changes, draft: draft && { ...draft, leads: false } }, gesture);
  }

  #record(changes: Partial<State<P>>, gesture: string | null = null): void {
    const before = this.history.value;
    const continues = gesture !== null && gesture === this.#gesture;
    const state = { ...present(before), ...changes };
    const after = recorded(before, state, continues);
    this.adopt(after);
    // A step that was not taken, or that came back to its start, cannot be continued.
    if (present(after) === state || (continues && after === before)) this.#gesture = gesture;
  }

  #remark(text: string): void {
    this.notice.value = { tone: "plain", text };
  }

  #refuse(text: string): false {
    this.notice.value = { tone: "bad", text };
    return false;
  }
}

export const NOT_LOADED = "The text that you typed is not loaded.";

export function newSitting(): string {
  return Math.random().toString(36).slice(2);
}
