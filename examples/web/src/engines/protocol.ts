/** What the page and an engine's worker say to each other. Neither side here knows a puzzle. */

export type EngineName = "prolog" | "asp";

export interface Job {
  /** A file in prolog/ or asp/, without its extension. */
  readonly program: string;
  /** A user's program, to run in its place. */
  readonly source?: string;
  /** One for each search: for Prolog, a goal that binds `Answer` to a list of rows; for ASP, facts. */
  readonly inputs: readonly string[];
  /** Command-line options for clingo. */
  readonly options: readonly string[];
  /** The atoms that make up an answer of clingo's. */
  readonly atom: { readonly name: string; readonly arity: number };
  /** The most distinct answers wanted of each search. */
  readonly limit: number;
}

/** From Prolog, the rows of `Answer`, with `_` if unbound; from ASP, each atom's arguments. */
export type Rows = readonly (readonly string[])[];

/** What an engine has against a user's program. */
export interface Problem {
  readonly severity: "error" | "warning";
  readonly line: number | null;
  readonly text: string;
}

export type Progress =
  /** The engine and the program are loaded, and the clock runs. */
  | { readonly type: "started" }
  | { readonly type: "output"; readonly line: string }
  | { readonly type: "problem"; readonly problem: Problem }
  | { readonly type: "answer"; readonly rows: Rows };

export interface Ending {
  readonly milliseconds: number;
  /** Whether a search ended at a limit. If not, there is provably no further answer. */
  readonly isCutShort: boolean;
}

export type Reply =
  | Progress
  | ({ readonly type: "finished" } & Ending)
  | { readonly type: "failed"; readonly reason: string };
