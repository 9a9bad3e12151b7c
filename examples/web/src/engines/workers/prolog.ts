/** SWI-Prolog, running the programs in prolog/. */

import programs from "programs:prolog";
import createSwipl, { type SWIPLModule } from "swipl-wasm/dist/swipl/swipl-web";
import library from "swipl-wasm/dist/swipl/swipl-web.data";
import wasm from "swipl-wasm/dist/swipl/swipl-web.wasm";
import { print, reply, serve } from "./serve";
import { fromMemory } from "./wasm";

/** What `Query.next` gives. The last answer may come together with `done`. */
interface Step {
  done: boolean;
  value?: { Answer?: unknown };
  error?: boolean;
  message?: string;
}

const swipl = start();

serve(async ({ program, input, limit }) => {
  const { prolog } = await swipl;
  const loading = `use_module('/prolog/${program}'), statistics(errors, 0)`;
  if (![...answers(prolog, loading)].length) throw new Error(`${program}.pl did not load`);
  // The fixed seed makes the order of answers repeatable, which "next solution" relies on.
  const goal = `set_random(seed(0)), limit(${limit}, (${input})), format("Answer = ~q~n", [Answer])`;
  return () => {
    let found = 0;
    for (const value of answers(prolog, goal)) {
      reply({ type: "answer", value });
      found += 1;
    }
    if (found < limit) print("false.");
  };
});

async function start(): Promise<SWIPLModule> {
  const module = await createSwipl({
    ...fromMemory(wasm),
    getPreloadedPackage: () => library.buffer,
    arguments: ["-q"],
    print,
    printErr: print,
  });
  for (const [name, text] of Object.entries(programs)) {
    const path = `/prolog/${name}`;
    module.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    module.FS.writeFile(path, text);
  }
  return module;
}

function* answers(prolog: SWIPLModule["prolog"], goal: string): Generator<unknown> {
  const query = prolog.query(goal);
  let step: Step;
  do {
    step = query.next() as Step;
    if (step.error) throw new Error(step.message);
    if (step.value) yield step.value.Answer;
  } while (!step.done);
}
