import type { Run } from "../solving/run";
import { PutOnBoard } from "../ui/PutOnBoard";
import type { View } from "../ui/view";
import { capitalised, counted, sentences } from "../words";
import { onlyFrom } from "./comparison";
import { isOutdated } from "./programs";
import { exhibit, tally } from "./trial";

const MOST_FAULTS = 4;

/** What a run of the user's rules gave, with one answer drawn and judged. */
export function TrialReport<P>({ view, run }: { view: View<P>; run: Run<P> }) {
  const runs = view.game.runs.value;
  const answer = exhibit(run, runs);
  const repeats = run.repeats.value;
  const surplus = (answer?.faults.length ?? 0) - MOST_FAULTS;
  return (
    <>
      {isOutdated(run) && <p class="small bad">From before your last edit.</p>}
      <p class="outcome">
        {sentences(outcome(run), repeats > 0 && `Not counted: ${counted(repeats, "repeat")}.`)}
      </p>
      {answer && (
        <figure>
          <view.Preview position={answer.position} />
          <figcaption class="small">
            {onlyFrom(run, runs).includes(answer) && `Only ${run.engine.label} gives this. `}
            {answer.faults.length ? "It is wrong:" : "It is correct."}
            <ul class="bad">
              {answer.faults.slice(0, MOST_FAULTS).map((fault) => (
                <li key={fault}>{capitalised(fault)}.</li>
              ))}
            </ul>
            {surplus > 0 && `And ${surplus} more.`}
          </figcaption>
        </figure>
      )}
      {answer?.faults.length === 0 && (
        <PutOnBoard game={view.game} run={run} solution={answer.position} />
      )}
    </>
  );
}

function outcome<P>(run: Run<P>): string {
  const state = run.state.value;
  switch (state.phase) {
    case "loading":
      return "Loading…";
    case "searching":
      return `Searching: ${tally(run)} so far…`;
    case "stopped":
      return `Stopped after ${tally(run)}; these rules may have more.`;
    case "failed":
      // The editor has followed the line since.
      return `Failed: ${isOutdated(run) ? state.reason.replace(/^line \d+: /, "") : state.reason}.`;
    case "finished":
      if (run.exhaustive) return `These rules give ${tally(run)}.`;
      return `${run.request.after ? "Found" : "Reached the limit with"} ${tally(run)}; these rules may have more.`;
  }
}
