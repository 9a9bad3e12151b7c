/** clingo, running the encodings in asp/. */

import programs from "programs:asp";
import createClingo from "clingo-wasm/src/clingo.js";
import wasm from "clingo-wasm/src/clingo.wasm";
import type { Atom } from "../protocol";
import { print, reply, serve } from "./serve";
import { fromMemory } from "./wasm";

/** clingo's exit statuses for a search that ran to its limit or to its end. */
const COMPLETED = { satisfiable: 10, unsatisfiable: 20, exhausted: 30 };

let previousLine = "";
const clingo = createClingo({ ...fromMemory(wasm), print: readLine, printErr: print });

serve(async ({ program, input, options, limit }) => {
  const { ccall } = await clingo;
  const text = `${withIncludes(`${program}.lp`)}\n#program base.\n${input}`;
  const commandLine = [...options, `--models=${limit}`].join(" ");
  return () => {
    const status = ccall("run", "number", ["string", "string"], [text, commandLine]);
    if (!Object.values(COMPLETED).includes(status)) {
      throw new Error(`clingo ended with status ${status}`);
    }
  };
});

function readLine(line: string): void {
  print(line);
  if (previousLine.startsWith("Answer:")) reply({ type: "answer", value: atoms(line) });
  previousLine = line;
}

function atoms(line: string): Atom[] {
  return [...line.matchAll(/(\w+)\((.*?)\)/g)].map(([, name = "", args = ""]) => [
    name,
    ...args.split(","),
  ]);
}

/** This build of clingo takes one text and no files, so included files are spliced in. */
function withIncludes(file: string): string {
  const text = programs[file];
  if (text === undefined) throw new Error(`asp/${file} is missing`);
  return text.replace(/^#include "(.+?)"\./gm, (_, included: string) =>
    withIncludes(new URL(included, `file:///${file}`).pathname.slice(1)),
  );
}
