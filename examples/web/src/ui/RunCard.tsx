import type { Run } from "../solving/run";
import { display } from "../solving/tasks";
import { counted, duration } from "../words";
import { Button } from "./Button";
import type { View } from "./view";

/** One engine's search: how it went, its answer, and the texts that went in and out. */
export function RunCard<P>({ view, run }: { view: View<P>; run: Run<P> }) {
  const { engine } = run;
  const state = run.state.value;
  const answers = run.answers.value;
  const solution = answers.at(-1);
  const { game } = view;
  // Only once a solution is on the board: a hint or a count must not give the answer away.
  const comparing = game.runs.value.length > 1 && game.answer.value && !game.task.value;
  const ended = state.phase !== "loading" && state.phase !== "searching";
  const { heading, text } = request(run);
  return (
    <section class="card run" aria-label={`${engine.label} search`}>
      <div class="row spread">
        <h2>{engine.label}</h2>
        {state.phase === "finished" && <span class="time">{duration(state.milliseconds)}</span>}
      </div>
      <p class="outcome">{outcome(run)}</p>
      {solution && comparing && (
        <>
          <view.Preview solution={solution} />
          <Button
            unavailable={solution === game.shown.value}
            onClick={() => {
              game.notice.value = display(game, run, solution);
            }}
          >
            {solution === game.shown.value ? "On the board" : "Put on the board"}
          </Button>
        </>
      )}
      <details>
        <summary>{heading}</summary>
        <Listing label={`${heading} to ${engine.label}`} text={text} />
      </details>
      <details>
        <summary>Raw output</summary>
        <Listing
          label={`Raw output of ${engine.label}`}
          text={ended ? run.output.join("\n") : "…"}
        />
      </details>
    </section>
  );
}

function Listing({ label, text }: { label: string; text: string }) {
  return <textarea class="listing" aria-label={label} readOnly rows={9} value={text} />;
}

function request<P>({ engine, job }: Run<P>): { heading: string; text: string } {
  if (engine.name === "prolog") {
    return { heading: "Query sent", text: `% prolog/${job.program}.pl\n${job.input}.` };
  }
  const command = ["clingo", `asp/${job.program}.lp`, ...job.options, `--models=${job.limit}`];
  return { heading: "Facts sent", text: `% ${command.join(" ")}\n${job.input}` };
}

function outcome<P>(run: Run<P>): string {
  const state = run.state.value;
  const found = run.answers.value.length;
  const solutions = counted(found, "solution");
  switch (state.phase) {
    case "loading":
      return "Loading…";
    case "searching":
      return found ? `Searching: ${solutions} so far…` : "Searching…";
    case "stopped":
      return found ? `Stopped after ${solutions}; there may be more.` : "Stopped, undecided.";
    case "failed":
      return `Failed: ${state.reason}.`;
    case "finished":
      if (!found) return "No solution.";
      return run.exhaustive ? `Found ${solutions}; there is no other.` : `Found ${solutions}.`;
  }
}
