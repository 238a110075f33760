// A history, as the steps of a replay. Each step has a kind, and names the agent that takes it.

const keptEntry = (run, round) => run.iterations.find((entry) => entry.accepted && entry.iteration === round);
export const isReviewed = (entry) => entry.reviewed !== false; // else its scores are another draft's
export const bestEntry = (run) => keptEntry(run, run.session_metadata.best_iteration);

// `working` is the agent at work in a run that has not ended.
export function stepsOf(run, working = null) {
  const steps = run.iterations.flatMap((entry) => {
    const before = keptEntry(run, entry.revises);
    const label = labelOf(entry, run);
    return [
      before
        ? { kind: "revision", agent: "improver", entry, before, label, scored: before }
        : { kind: "draft", agent: "generator", entry, label },
      before && !isReviewed(entry)
        ? { kind: "refusal", agent: "critic", entry, before, label, scored: before }
        : { kind: "critique", agent: "critic", entry, before, label, scored: entry },
    ];
  });
  const best = bestEntry(run);
  const first = best === run.iterations[0] ? null : run.iterations[0];
  const last = working ? { kind: "waiting", agent: working } : { kind: "result", before: first };
  return [...steps, { ...last, entry: best, scored: best }];
}

function labelOf(entry, run) {
  const rivals = run.iterations.filter(({ iteration }) => iteration === entry.iteration);
  const round = entry.iteration ? `Round ${entry.iteration}` : "First draft";
  return rivals.length > 1 ? `${round}, candidate ${rivals.indexOf(entry) + 1}` : round;
}
