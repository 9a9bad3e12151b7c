/** What the page and an engine's worker say to each other. Neither side here knows a puzzle. */

export type EngineName = "prolog" | "asp";

export interface Job {
  /** A file in prolog/ or asp/, without its extension. */
  readonly program: string;
  /** For Prolog, a goal that binds `Answer`; for ASP, facts. */
  readonly input: string;
  /** Command-line options for clingo. */
  readonly options: readonly string[];
  /** The most answers wanted. */
  readonly limit: number;
}

/** An atom of a model, as its name and its arguments. */
export type Atom = readonly [name: string, ...args: string[]];

export type Progress =
  /** The engine and the program are loaded, and the clock runs. */
  | { readonly type: "started" }
  | { readonly type: "output"; readonly line: string }
  /** From Prolog, the value of `Answer`; from ASP, a list of atoms. */
  | { readonly type: "answer"; readonly value: unknown };

export type Reply =
  | Progress
  /** The limit was reached, or there is provably no further answer. */
  | { readonly type: "finished"; readonly milliseconds: number }
  | { readonly type: "failed"; readonly reason: string };
