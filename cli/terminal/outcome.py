"""The end of a run's screen: the best response, its sources, and why the loop stopped."""

from __future__ import annotations

from agents import care
from agents.draft import NOT_AN_ANSWER
from cli.terminal.calls import describe_total
from cli.terminal.scores import failures, show_checks, shown
from core.history_format import built_in_note
from core.result import Result
from core.stopping import EXPLANATIONS
from features.advice import advice_for_the_author
from utils.logger import Console
from utils.text.lines import Lines

MOST_ADVICE = 6
WAYS_ON = (
    "--sources PATH answers from your own notes, --draft FILE refines your own text, "
    "and --mode api asks a language model. --topics lists the built-in notes."
)


def show_outcome(console: Console, result: Result) -> None:
    console.banner("FINAL RESULT")
    if result.final_draft:
        _show_response(console, result)
    if result.attempts and not has_no_answer(result):
        _show_advice(console, result)
    _show_search_notes(console, result)
    console.info(f"Stopped ({result.stop_reason}): {why_it_stopped(result)}")
    if result.attempts and not has_no_answer(result):
        trail = (
            (shown(a.critique.overall_score) if a.reviewed else "unscored")
            + ("" if a.accepted else " (rejected)")
            for a in result.attempts
        )
        console.info(f"Scores: {' → '.join(trail)}  |  Iterations completed: {result.rounds}")
    if calls := result.task.call_log.calls:
        console.info(describe_total(calls))
    if result.attempts and result.best.draft.origin == "template":
        console.info(f"Fill in the slots, then refine it. {WAYS_ON}")
    if care.needs_care(result.task.users_draft or ""):
        console.blank()
        console.warning(care.IF_IT_IS_TRUE)


def has_no_answer(result: Result) -> bool:
    """Then there is nothing to grade. In research, the critic still has the gaps to name."""
    first = result.first_draft
    return first is not None and first.origin in NOT_AN_ANSWER and "research" not in result.details


def show_care(console: Console) -> None:
    console.blank()
    console.text(care.MESSAGE)
    console.blank()


def show_answer_only(console: Console, notices: Console, result: Result) -> None:
    """What the reader must know besides goes to `notices`, so that the answer can be piped on."""
    if draft := result.final_draft:
        console.write(draft.text.removesuffix("\n") + "\n")
    show_warnings(notices, result)


def show_warnings(notices: Console, result: Result) -> None:
    if draft := result.final_draft:
        _show_search_notes(notices, result)
        for warning in draft.warnings:
            notices.warning(warning)
    if result.stop_reason == "budget":
        notices.warning(result.stop_detail)


def _show_search_notes(console: Console, result: Result) -> None:
    for error in result.details.get("search_errors", ()):
        console.warning(error)
    if credit := result.details.get("credit"):
        console.info(credit)


def why_it_stopped(result: Result) -> str:
    if result.stop_reason == "budget":
        return result.stop_detail
    if result.stop_reason == "no_source" and "research" in result.details:
        return "The sources do not hold the answer, and research does not invent one."
    if result.stop_reason in ("max_iterations", "threshold") and result.limits.max_iterations == 0:
        return "The text was only scored."
    if result.stop_reason != "threshold":
        return EXPLANATIONS[result.stop_reason]
    reached = f"{shown(result.best.critique.overall_score)} ≥ {float(result.limits.threshold)}."
    if result.rounds < result.limits.min_iterations or (result.rounds == 0 and result.given_draft):
        return f"{reached} {EXPLANATIONS['plateau']}"
    if result.rounds == 0:
        return f"{reached} The first draft already passes; a higher --threshold asks for more."
    if result.rounds < result.limits.max_iterations:
        return f"{reached} A higher --threshold would use the remaining rounds."
    return reached


def _show_response(console: Console, result: Result) -> None:
    if not result.attempts:
        console.warning("The first draft, which was not scored:")
    elif result.best.draft.origin in NOT_AN_ANSWER:
        console.warning(
            "No answer, but a related passage:" if result.best.draft.origin == "related" else "No answer:"
        )
    else:
        critique = result.best.critique
        is_unquoted = result.best.draft.origin in ("user", "model") and not result.task.is_code
        facts = f", {critique.fact_checking}" if is_unquoted else ""
        headline = f"score {shown(critique.overall_score)}/10, {critique.grade}{facts}{failures(critique)}"
        say = console.warning if critique.failed_checks else console.success
        say((f"Best response ({headline}):", "bold"))
    console.blank()
    console.text(result.final_response)
    console.blank()
    if result.sources:
        console.line(("Sources", "bold"), indent=4)
        for number, source in enumerate(result.sources, 1):
            place = built_in_note(source.location) or source.location
            console.line(f"[{number}] {source.title} ", (f"({place})", "dim"), indent=4, hang=4)
        console.blank()


def _show_advice(console: Console, result: Result) -> None:
    """What the improver could not fix safely in a user's own draft is the author's to fix."""
    best, advice = result.best, advice_for_the_author(result)
    for warning in best.draft.warnings:
        console.warning(warning)
    if best.critique.failed_checks:
        console.warning("Not every check passed:")
        show_checks(console, best.critique)
    if best.draft.origin != "user" or not advice:
        return
    console.warning("Advice for the author:")
    lines = Lines(best.draft.text)
    costliest = sorted(advice, key=best.critique.cost_of, reverse=True)
    for finding in list({finding.message: finding for finding in costliest}.values())[:MOST_ADVICE]:
        place = f"Line {lines.place(finding.start)[0]}: " if finding.end > finding.start else ""
        console.line(("• ", "yellow"), place + finding.message, indent=5, hang=2)
    console.blank()
