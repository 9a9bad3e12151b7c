/** clingo, running the encodings in asp/ or a user's. */

import programs from "programs:asp";
import createClingo from "clingo-wasm/src/clingo.js";
import wasm from "clingo-wasm/src/clingo.wasm";
import type { Job, Rows } from "../protocol";
import { LineStream } from "./lines";
import { answer, complain, print, serve, throwAnyError } from "./serve";
import { wiring } from "./wasm";

/** clingo's exit statuses for a search that ran to its limit or to its end. */
const COMPLETED = { satisfiable: 10, unsatisfiable: 20, exhausted: 30 };
const OUT_OF_MEMORY = 33;

let job: Job;
let previousLine = "";
let found = 0;
/** The facts share the program's first line, up to this column. */
let factsEnd = 0;
/** A message of clingo's runs over several lines, up to an empty one. */
let message: string[] = [];

const clingo = createClingo(wiring(wasm, new LineStream(readOutput), new LineStream(readErrors)));

serve(async (next) => {
  job = next;
  const { ccall } = await clingo;
  const program = job.source ?? withIncludes(`${job.program}.lp`);
  const commandLine = [...job.options, `--models=${job.limit}`].join(" ");
  return (facts) => {
    [found, factsEnd] = [0, facts.length];
    // So the program keeps its line numbers, and nothing of ours follows an unfinished rule.
    const text = `${facts.replaceAll("\n", " ")} ${program}`;
    const status = ccall("run", "number", ["string", "string"], [text, commandLine]);
    readErrors("");
    if (status === OUT_OF_MEMORY) throw new Error("out of memory");
    throwAnyError();
    if (!Object.values(COMPLETED).includes(status)) {
      throw new Error(`clingo ended with status ${status}`);
    }
    return found >= job.limit;
  };
});

function readOutput(line: string, isWhole: boolean): void {
  print(line);
  if (/^Answer: \d/.test(previousLine) && found++ < job.limit) {
    if (isWhole) answer(argumentsIn(line));
    else complain({ severity: "error", line: null, text: "an answer is too long: use #show" });
  }
  previousLine = line;
}

function argumentsIn(model: string): Rows {
  const { name, arity } = job.atom;
  // A blank or a comma inside a string separates nothing.
  const atoms = model.replace(/"(?:[^"\\]|\\.)*"/g, (text) => text.replace(/[ ,()]/g, "·"));
  // An atom that two #show statements select is printed twice.
  return [...new Set(atoms.split(" "))]
    .filter((atom) => atom.startsWith(`${name}(`))
    .map((atom) => argumentsOf(atom.slice(name.length + 1, -1)))
    .filter((values) => values.length === arity);
}

function argumentsOf(text: string): string[] {
  const values = [""];
  let depth = 0;
  for (const sign of text) {
    depth += Number(sign === "(") - Number(sign === ")");
    if (sign === "," && !depth) values.push("");
    else values[values.length - 1] += sign;
  }
  return values;
}

function readErrors(line: string): void {
  print(line);
  if (line) {
    if (message.length < 10) message.push(line);
    return;
  }
  const [, number, column, kind, text = ""] =
    message.join("\n").match(/^-:(\d+):(\d+)\S* (\w+): (.*)/s) ?? [];
  message = [];
  const isOurs = number === "1" && Number(column) <= factsEnd;
  if (!number || job.source === undefined || (isOurs && kind !== "error")) return;
  // The end of the text may lie far below the rule that lacks its full stop.
  const code = job.source.replace(/%\*[\s\S]*?\*%|%(?!\*).*/g, (it) => it.replace(/.+/g, ""));
  complain({
    severity: kind === "error" ? "error" : "warning",
    line: Math.min(Number(number), code.trimEnd().split("\n").length),
    text: text
      .replace(/^-:\S+ |\[#inc_base\];?/gm, "")
      .replace(/(?<=^syntax error), unexpected <?EOF.*/, ": the last rule has no full stop"),
  });
}

/** This build of clingo takes one text and no files, so included files are spliced in. */
function withIncludes(file: string): string {
  const text = programs[file];
  if (text === undefined) throw new Error(`asp/${file} is missing`);
  return text.replace(/^#include "(.+?)"\./gm, (_, included: string) =>
    withIncludes(new URL(included, `file:///${file}`).pathname.slice(1)),
  );
}
