/**
 * A user's ASP program gives each answer once, whatever its other atoms do. clingo projects only
 * onto atoms and constrains only atoms, so each term that is shown becomes one.
 */

import type { Job } from "../engines/protocol";
import { range } from "../lists";

/** Each can match in one way only, or a row of % after an unfinished rule would stall the page. */
const QUOTE_OR_COMMENT = String.raw`"(?:[^"\\\n]|\\.)*"|%\*(?:[^*]|\*(?!%))*\*%|%(?!\*).*$`;
const upTo = (signs: string) => String.raw`(?:${QUOTE_OR_COMMENT}|\.\.|[^"%${signs}])*`;
const STATEMENT = new RegExp(
  [
    QUOTE_OR_COMMENT,
    String.raw`#show\s*(?:-?[\w']+\s*/\s*\d+\s*)?\.`,
    String.raw`#show\b(${upTo(":.")})([:.])`,
    String.raw`(#project\b${upTo(".")}\.)`,
  ].join("|"),
  "gm",
);

/** Its lines keep their numbers. */
export function projectable(source: string): string {
  return source.replace(STATEMENT, (text, term?: string, end?: string, project?: string) => {
    if (project) return project.replace(/.+/g, "");
    return term ? `_shown(${term})${end === ":" ? " :-" : "."}` : text;
  });
}

/** What goes before a `projectable` program, to search it for answers that have the `required` atoms. */
export function projection({ name, arity }: Job["atom"], required: readonly string[]): string[] {
  const variables = range(arity).map((index) => `X${index}`);
  return [
    `#show T : _shown(T). #project ${name}/${arity}. #project _shown(${name}(${variables})).`,
    ...required.map((atom) => `:- not ${atom}, not _shown(${atom}).`),
  ];
}
