/** Where two programs differ, as far as their runs prove it. */

import type { Answer } from "../solving/answer";
import { Run } from "../solving/run";
import { counted } from "../words";

const SAMPLE_SIZE = 10;

/**
 * A program that reached the limit may have any answer. Constraints only sift ASP's answers, so it
 * can be searched for some of the other's. Prolog cannot: it may treat a filled-in position quite
 * differently. False if any search was stopped or failed.
 */
export async function crossCheck<P>(runs: readonly Run<P>[], stop: AbortSignal): Promise<boolean> {
  if (!runs.every(({ state }) => state.value.phase === "finished")) return false;
  const answers = runs.flatMap((run) => run.answers.value);
  const cutShort = runs.filter((run) => !run.exhaustive && run.engine.name === "asp");
  const ended = await Promise.all(
    cutShort.map((run) => askAbout(sampleFor(run, answers), run, stop)),
  );
  return ended.every(Boolean);
}

/** Of the answers that the run has not given: the wrong ones, if there are any. */
function sampleFor<P>(run: Run<P>, answers: readonly Answer<P>[]): Answer<P>[] {
  const unseen = answers.filter((it) => it.isWhole && !run.gave(it));
  const wrong = unseen.filter(({ faults }) => faults.length);
  const pool = wrong.length ? wrong : unseen;
  // Answers that follow each other are much alike.
  return pool.filter((_, index) => index % Math.ceil(pool.length / SAMPLE_SIZE) === 0);
}

async function askAbout<P>(sample: readonly Answer<P>[], run: Run<P>, stop: AbortSignal) {
  if (!sample.length) return true;
  const trial = new Run(run.engine, run.puzzle, { ...run.request, candidates: sample, limit: 1 });
  await trial.perform(stop);
  if (trial.state.value.phase !== "finished") return false;
  const rejected = sample.filter((it) => !trial.gave(it));
  // An answer with further atoms may hide the one that was asked for, and so proves nothing.
  const unanswered = sample.length - trial.answers.value.length - trial.repeats.value;
  if (rejected.length === unanswered) run.rejected.value = rejected;
  return true;
}

/** A run's answers that another provably lacks. */
export function onlyFrom<P>(run: Run<P>, runs: readonly Run<P>[]): Answer<P>[] {
  return run.answers.value.filter((it) => runs.some((other) => other.lacks(it)));
}

export function comparison<P>(runs: readonly Run<P>[], isCrossChecked: boolean): string | null {
  if (runs.length < 2 || runs.some(({ state }) => state.value.phase === "failed")) return null;
  const isComplete = runs.every((run) => run.exhaustive);
  const differences = runs.flatMap((run) => {
    const only = onlyFrom(run, runs).length;
    const other = runs.find((it) => it !== run)?.engine.label;
    const answers = isComplete ? counted(only, "answer") : only > 1 ? "answers" : "an answer";
    return only ? `${run.engine.label} has ${answers} that ${other} lacks` : [];
  });
  if (differences.length) return `They differ: ${differences.join(", and ")}.`;
  if (isComplete) return "They agree.";
  if (!isCrossChecked) return "They were not compared.";
  const erring = runs.filter((run) => run.firstFault);
  if (erring.length === 1) return `Only ${erring[0]?.engine.label} gave wrong answers.`;
  return "No difference was found. To compare every answer, fill in more first.";
}
