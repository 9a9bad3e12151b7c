/** SWI-Prolog, running the programs in prolog/ or a user's. */

import programs from "programs:prolog";
import createSwipl, { type SWIPLModule } from "swipl-wasm/dist/swipl/swipl-web";
import library from "swipl-wasm/dist/swipl/swipl-web.data";
import wasm from "swipl-wasm/dist/swipl/swipl-web.wasm";
import type { Job, Problem, Rows } from "../protocol";
import { LineStream } from "./lines";
import { answer, complain, print, serve, throwAnyError } from "./serve";
import supervisor from "./supervisor.pl";
import { wiring } from "./wasm";

/** What `Query.next` gives. The last answer may come together with `done`. */
interface Step {
  done: boolean;
  value?: { Answer?: unknown };
  error?: boolean;
  message?: string;
}

/** The terms of supervisor.pl. */
type Complaint = [severity: Problem["severity"], line: number, text: string];
type Outcome = ["answer", Rows] | Complaint;

type Search = (query: string) => Iterable<Rows>;

/** A program may give one answer for ever. */
const MOST_REPEATS = 10_000;

const output = new LineStream(print);
const swipl = start();

// A user's program may keep facts or tables from one search to the next.
serve(prepare, (job) => job.source === undefined);

async function prepare(job: Job) {
  const module = await swipl;
  const search = job.source === undefined ? shipped(module, job) : supervised(module, job);
  return (query: string) => {
    const distinct = new Set<string>();
    let found = 0;
    for (const rows of search(query)) {
      const text = `Answer = [${rows.map((row) => `[${row}]`)}]`;
      output.flush();
      print(text);
      answer(rows);
      distinct.add(text);
      found += 1;
      if (distinct.size === job.limit || found - distinct.size === MOST_REPEATS) return true;
    }
    output.flush();
    throwAnyError();
    print("false.");
    return false;
  };
}

function shipped({ prolog }: SWIPLModule, { program }: Job): Search {
  const loading = `use_module('/prolog/${program}'), statistics(errors, 0)`;
  if (![...answers(prolog, loading)].length) throw new Error(`${program}.pl did not load`);
  return function* (query) {
    // With a fixed seed, the same question gets the same answers.
    const goal = `set_random(seed(0)), ${query}`;
    for (const rows of answers<unknown[][]>(prolog, goal)) yield rows.map((row) => row.map(String));
  };
}

function supervised({ prolog, FS }: SWIPLModule, job: Job): Search {
  const File = `/${job.program}.pl`;
  // Without a line end, an error on the last line is placed one line too early.
  FS.writeFile(File, `${job.source}\n`);
  FS.writeFile("/supervisor.pl", supervisor);
  const loading = "use_module('/supervisor', []), supervisor:load_problems(File, Answer)";
  for (const complaints of answers<Complaint[]>(prolog, loading, { File })) {
    complaints.forEach(passOn);
  }
  throwAnyError();
  const goal = "supervisor:outcome(File, Query, Answer)";
  return function* (Query) {
    for (const outcome of answers<Outcome>(prolog, goal, { File, Query })) {
      if (outcome[0] === "answer") yield outcome[1];
      else passOn(outcome);
    }
  };
}

function passOn([severity, line, text]: Complaint): void {
  complain({ severity, line: line || null, text });
}

async function start(): Promise<SWIPLModule> {
  const module = await createSwipl({
    ...wiring(wasm, output, output),
    getPreloadedPackage: () => library.buffer,
    arguments: ["-q"],
  });
  for (const [name, text] of Object.entries(programs)) {
    const path = `/prolog/${name}`;
    module.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    module.FS.writeFile(path, text);
  }
  return module;
}

function* answers<T>(prolog: SWIPLModule["prolog"], goal: string, bindings = {}): Generator<T> {
  const query = prolog.query(goal, bindings);
  let step: Step;
  try {
    do {
      step = query.next() as Step;
      if (step.error) throw new Error(step.message);
      if (step.value) yield step.value.Answer as T;
    } while (!step.done);
  } finally {
    (query as typeof query & { close(): void }).close();
  }
}
