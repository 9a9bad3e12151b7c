import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { at, range } from "../src/lists";
import { withParts } from "../src/puzzles/puzzle";
import { checkScene, unplayed } from "../src/state/state";
import { unsaved } from "../src/state/storage";
import { FakeStorage, Tab } from "./browser";
import { SAMPLES } from "./samples";

for (const { puzzle, solutions } of SAMPLES) {
  const { bare } = puzzle;
  const [one, other] = [at(solutions, 0), at(solutions, 1)];

  test(`${puzzle.name}: a new tab starts from the last change, and each tab keeps its own`, () => {
    const first = new Tab(puzzle);
    first.game.begin(one);
    const second = new Tab(puzzle, first.localStorage);
    assert.deepEqual(second.game.position.value, one);
    second.game.begin(other);
    first.reload();
    assert.deepEqual(first.game.position.value, one);
    assert.deepEqual(new Tab(puzzle, first.localStorage).game.position.value, other);
  });

  test(`${puzzle.name}: in a new tab, undo reaches what each closed tab had`, () => {
    const changes = fc.array(fc.tuple(fc.nat(2), fc.constantFrom("move", "show", "reload")), {
      maxLength: 20,
    });
    fc.assert(
      fc.property(changes, (script) => {
        const lasting = new FakeStorage();
        const tabs = range(3).map(() => new Tab(puzzle, lasting));
        for (const [index, [number, change]] of script.entries()) {
          const tab = at(tabs, number);
          tab.bringToFront();
          if (change === "reload") tab.reload();
          else if (change === "show")
            tab.game.open({
              ...unplayed(bare(one)),
              shown: { solutions: [one], index: 0, step: null },
            });
          else tab.game.begin(withParts(bare(other), puzzle.parts(other).slice(0, index)));
        }
        const { states, now } = new Tab(puzzle, lasting).game.history.value;
        for (const { game } of tabs) {
          const isIts = (state: unknown) => isDeepStrictEqual(state, game.state.value);
          assert.ok(states.slice(0, now + 1).some(isIts));
        }
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  test(`${puzzle.name}: another tab's game is one undo away, and stays out of this tab's`, () => {
    const first = new Tab(puzzle);
    const second = new Tab(puzzle, first.localStorage);
    first.bringToFront();
    first.game.begin(one);
    second.bringToFront();
    second.game.begin(other);
    assert.equal(second.game.canTravel(-2), false);
    const { game } = new Tab(puzzle, first.localStorage);
    assert.deepEqual(game.position.value, other);
    game.travel(-1);
    assert.deepEqual(game.position.value, one);
  });

  test(`${puzzle.name}: full storage gives up the history first, and never keeps an old state`, () => {
    const tab = new Tab(puzzle, new FakeStorage(450), new FakeStorage(450));
    for (const challenge of [one, other, one, other, one, other]) tab.game.begin(challenge);
    tab.reload();
    assert.deepEqual([tab.game.position.value, tab.game.canTravel(-1)], [other, false]);
    assert.ok(!unsaved.value.includes(puzzle.name));

    tab.game.type("x".repeat(500));
    assert.ok(unsaved.value.includes(puzzle.name));
    assert.equal(tab.localStorage.items.size + tab.sessionStorage.items.size, 0);
  });

  test(`${puzzle.name}: damaged storage gives a sound game`, () => {
    const { game, localStorage } = new Tab(puzzle);
    game.begin(bare(one));
    game.show(one);
    game.type("text");
    const [key, saved] = at([...localStorage.items], 0);
    const damage = fc.tuple(fc.nat(saved.length), fc.nat(3), fc.constantFrom(...'019-"[]{}_', ""));
    fc.assert(
      fc.property(damage, ([index, length, sign]) => {
        localStorage.setItem(key, saved.slice(0, index) + sign + saved.slice(index + length));
        const opened = new Tab(puzzle, localStorage).game;
        for (const state of [opened.state.value, ...opened.history.value.states]) {
          checkScene(puzzle, state);
        }
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test(`${puzzle.name}: what version 1 saved still opens`, () => {
    const storage = new FakeStorage();
    const shown = { solutions: [1], index: 0, step: null };
    const state = {
      challenge: 0,
      position: 0,
      shown,
      settingUp: false,
      draft: { text: "1", leads: true },
    };
    const positions = [bare(one), one].map(puzzle.write);
    const saved = { sitting: "a", positions, now: 0, states: [state] };
    storage.setItem(`pylogic/1/${puzzle.name}`, JSON.stringify(saved));
    const { game } = new Tab(puzzle, storage);
    assert.deepEqual([game.position.value, game.visible.value, game.text], [bare(one), one, "1"]);
  });
}
