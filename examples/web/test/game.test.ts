/** Random sequences of everything that a player can do, with what each may and may not change. */

import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { at, same } from "../src/lists";
import { hasPart, refusal, withParts } from "../src/puzzles/puzzle";
import type { Game } from "../src/state/game";
import { MOST_UNDOS } from "../src/state/history";
import { readLink, writeLink } from "../src/state/link";
import { checkScene, type State, unplayed, visibleOf } from "../src/state/state";
import { Tab } from "./browser";
import { SAMPLES, type Samples } from "./samples";

const RUNS = { seed: 1, numRuns: 60 };

interface Action<P> {
  /** The layers of the state that it may change. */
  readonly touches: readonly (keyof State<P>)[];
  /** Whether a repeat is undone together with it. */
  readonly gesture?: string;
  /** Acts, and asserts what is particular to it. `dice` chooses among its variants. */
  run(game: Game<P>, dice: number): void;
}

function actionsOn<P>({ puzzle, solutions }: Samples<P>): Record<string, Action<P>> {
  const { bare } = puzzle;
  const pick = <T>(items: readonly T[], dice: number) => at(items, dice % items.length);
  const started = (solution: P, parts: number) =>
    puzzle
      .parts(solution)
      .slice(0, parts)
      .reduce((sofar, part) => part.addTo(sofar), bare(solution));
  const anyChallenge = (dice: number) => started(pick(solutions, dice), dice % 5);
  const ahead = (game: Game<P>) => solutions.filter((it) => puzzle.keeps(it, game.position.value));
  const board = ["challenge", "position", "shown", "settingUp"] as const;

  function edit(game: Game<P>, change: (position: P) => P) {
    const { challenge, position, shown, settingUp } = game.state.value;
    const allowed = !shown && (settingUp || puzzle.keeps(change(position), challenge));
    assert.equal(game.edit(change), allowed);
    assert.equal(game.notice.value?.tone, allowed ? undefined : "bad");
    assert.deepEqual(game.position.value, allowed ? change(position) : position);
    assert.deepEqual(game.challenge.value, settingUp ? change(challenge) : challenge);
  }

  return {
    place: {
      touches: ["challenge", "position"],
      run(game, dice) {
        const [solution] = ahead(game);
        if (solution) edit(game, pick(puzzle.parts(solution), dice).addTo);
      },
    },
    remove: {
      touches: ["challenge", "position"],
      run(game, dice) {
        const parts = puzzle.parts(game.position.value);
        if (!parts.length) return;
        const others = parts.filter((part) => part !== pick(parts, dice));
        edit(game, (position) =>
          others
            .filter((part) => hasPart(puzzle, position, part))
            .reduce((sofar, part) => part.addTo(sofar), bare(position)),
        );
      },
    },
    clear: {
      touches: ["position", "shown"],
      run(game) {
        game.clear();
        assert.deepEqual(game.visible.value, game.challenge.value);
      },
    },
    choose: {
      touches: board,
      run(game, dice) {
        game.begin(anyChallenge(dice));
        assert.deepEqual(game.visible.value, anyChallenge(dice));
      },
    },
    openLink: {
      touches: board,
      run(game, dice) {
        const solution = pick(solutions, dice);
        const scene = { ...unplayed(started(solution, 1)), position: started(solution, 3) };
        game.open(readLink(puzzle, new URLSearchParams(writeLink(puzzle, scene))) ?? assert.fail());
        assert.deepEqual(
          [game.challenge.value, game.visible.value],
          [scene.challenge, scene.position],
        );
      },
    },
    setUpOrPlay: {
      touches: ["settingUp", "shown"],
      run(game) {
        const { settingUp, draft } = game.state.value;
        if (draft?.leads) return;
        if (settingUp) game.play();
        else game.setUp();
        assert.equal(game.state.value.settingUp, !settingUp);
      },
    },
    show: {
      touches: ["shown", "settingUp"],
      run(game, dice) {
        if (!ahead(game).length) return;
        const solution = pick(ahead(game), dice);
        const earlier = game.shown.value?.solutions ?? [];
        game.show(solution);
        assert.deepEqual(game.visible.value, solution);
        const all = [...new Set([...earlier, solution].map(puzzle.write))];
        assert.deepEqual(game.shown.value?.solutions.map(puzzle.write), all);
      },
    },
    step: {
      touches: ["shown"],
      gesture: "step",
      run(game, dice) {
        if (puzzle.steps) game.stepTo(dice % (puzzle.steps + 1));
        assert.ok(puzzle.keeps(game.visible.value, game.position.value));
      },
    },
    hide: {
      touches: ["shown"],
      run(game) {
        game.hide();
        assert.deepEqual(game.visible.value, game.position.value);
      },
    },
    type: {
      touches: ["draft"],
      gesture: "text",
      run(game, dice) {
        const text = dice % 4 ? puzzle.write(anyChallenge(dice)) : `half a puzzle ${dice}`;
        game.type(text);
        assert.equal(game.text, text);
      },
    },
    discard: { touches: ["draft"], run: (game) => game.discardText() },
    settle: {
      touches: [...board, "draft"],
      gesture: "text",
      run(game) {
        const before = game.state.value;
        const { draft } = before;
        const remarks = game.settle();
        if (draft?.leads && !refusal(() => puzzle.read(draft.text))) {
          assert.deepEqual(game.visible.value, puzzle.read(draft.text));
          assert.deepEqual([remarks, game.state.value.draft], [[], null]);
        } else {
          assert.equal(game.state.value, before);
          assert.deepEqual(remarks, draft ? null : []);
        }
      },
    },
  };
}

function play<P>(samples: Samples<P>, script: readonly (readonly [string, number])[]): void {
  const { puzzle } = samples;
  const actions = actionsOn(samples);
  const tab = new Tab(puzzle);
  /** Every state there has been, to which alone undo and redo may lead. */
  const past: State<P>[] = [];
  const future: State<P>[] = [];
  let gesture: string | undefined;

  for (const [name, dice] of script) {
    const before = tab.game.state.value;
    const action = actions[name];
    if (action) {
      action.run(tab.game, dice);
      const after = tab.game.state.value;
      assertUntouched(before, after, action.touches);
      // Whether this goes on a gesture is the game's choice, but only if it is of the same kind.
      const steps = tab.game.history.value.now - past.length;
      if (!same(before, after)) {
        future.length = 0;
        if (!action.gesture || action.gesture !== gesture) assert.equal(steps, 1);
        if (steps > 0) past.push(before);
        if (steps < 0) assert.deepEqual(after, past.pop());
        gesture = name === "settle" ? undefined : action.gesture;
        if (name === "clear") assert.deepEqual(after.draft, before.draft);
        else if (!same(before.position, after.position)) assert.ok(!after.draft?.leads);
      }
    } else if (name === "reload") {
      tab.reload();
      assert.deepEqual(tab.game.state.value, before);
    } else {
      const [from, to] = name === "undo" ? [past, future] : [future, past];
      tab.game.travel(name === "undo" ? -1 : 1);
      if (from.length) to.push(before);
      assert.deepEqual(tab.game.state.value, from.pop() ?? before);
    }

    const { game } = tab;
    assert.deepEqual([game.canTravel(-1), game.canTravel(1)], [!!past.length, !!future.length]);
    checkScene(puzzle, game.state.value);
    const linked = readLink(puzzle, new URLSearchParams(writeLink(puzzle, game.state.value)));
    assert.deepEqual(linked && [linked.challenge, linked.position, visibleOf(puzzle, linked)], [
      game.challenge.value,
      game.position.value,
      game.visible.value,
    ]);
  }

  for (const state of past.toReversed()) {
    tab.game.travel(-1);
    assert.deepEqual(tab.game.state.value, state);
  }
}

function assertUntouched<P>(before: State<P>, after: State<P>, touches: readonly string[]): void {
  const rest = ({ draft, ...board }: State<P>) =>
    Object.entries({ ...board, draft: draft?.text }).filter(([layer]) => !touches.includes(layer));
  assert.deepEqual(rest(after), rest(before));
}

for (const samples of SAMPLES) {
  const { puzzle, solutions } = samples;
  const names = [
    ...Object.keys(actionsOn(samples)),
    "place",
    "show",
    "undo",
    "undo",
    "redo",
    "reload",
  ];
  const scripts = fc.array(fc.tuple(fc.constantFrom(...names), fc.nat(999)), {
    maxLength: 60,
    size: "max",
  });

  test(`${puzzle.name}: no sequence of actions, undo and reload loses anything`, () => {
    fc.assert(
      fc.property(scripts, (script) => play(samples, script)),
      RUNS,
    );
  });

  test(`${puzzle.name}: a move ends the search and the results that it makes stale`, () => {
    const { game } = new Tab(puzzle);
    const task = new AbortController();
    game.task.value = task;
    game.runs.value = [undefined as never];
    game.hand.value = {};
    game.begin(at(solutions, 0));
    assert.deepEqual(
      [task.signal.aborted, game.task.value, game.runs.value, game.hand.value],
      [true, null, [], null],
    );
  });

  test(`${puzzle.name}: the history keeps the latest changes`, () => {
    const { game } = new Tab(puzzle);
    for (let n = 0; n < MOST_UNDOS + 10; n++) game.begin(at(solutions, n % 2));
    assert.deepEqual([game.canTravel(-MOST_UNDOS), game.canTravel(-MOST_UNDOS - 1)], [true, false]);
  });

  const solution = at(solutions, 0);
  const parts = puzzle.parts(solution);
  const having = (...numbers: number[]) =>
    withParts(
      puzzle.bare(solution),
      numbers.map((n) => at(parts, n)),
    );

  /** The first two parts are given, and the next three are moves. */
  function played(): Game<unknown> {
    const { game } = new Tab(puzzle);
    game.begin(having(0, 1));
    game.advance(having(0, 1, 2, 3, 4));
    return game;
  }

  test(`${puzzle.name}: correcting the text leaves moves as moves`, () => {
    for (const [position, challenge] of [
      [having(0, 1, 2, 3, 4), having(0, 1)],
      [having(0, 2, 3, 4), having(0)],
      [having(0, 1, 2, 4), having(0, 1)],
      [having(0, 1, 2, 3, 4, 5), having(0, 1, 5)],
    ]) {
      const game = played();
      game.type(puzzle.write(position));
      game.loadText();
      assert.deepEqual([game.position.value, game.challenge.value], [position, challenge]);
      assert.ok(game.notice.value);
    }
  });

  test(`${puzzle.name}: another puzzle's text is given whole`, () => {
    const game = played();
    const other = solutions.at(-1);
    game.type(puzzle.write(other));
    game.loadText();
    assert.deepEqual(game.challenge.value, other);
  });

  test(`${puzzle.name}: in a set-up, loading the board's own text makes moves givens`, () => {
    const game = played();
    game.setUp();
    game.loadText();
    assert.deepEqual(game.challenge.value, having(0, 1, 2, 3, 4));
    assert.equal(game.notice.value?.text, "Your moves are now givens.");
  });

  test(`${puzzle.name}: moves stay marked until they, or the sound ones, are taken back`, () => {
    const game = played();
    game.blame([at(parts, 3), at(parts, 4)]);
    game.advance(having(0, 1, 2, 4));
    assert.deepEqual(game.blamed.value, [at(parts, 4).key]);
    game.advance(having(0, 1, 4));
    assert.deepEqual(game.blamed.value, []);
  });

  test(`${puzzle.name}: typing and loading a text are undone as one`, () => {
    const { game } = new Tab(puzzle);
    game.type("1");
    game.type(puzzle.write(at(solutions, 0)));
    assert.ok(game.loadText());
    game.travel(-1);
    assert.deepEqual([game.text, game.canTravel(-1)], [puzzle.write(puzzle.first), false]);
  });
}
