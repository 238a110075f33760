"""A class's marks as one HTML page with no script: the teacher's overview, then a sheet for each essay."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from html import escape
from itertools import islice
from statistics import mean, median

from agents.care import FOR_THE_TEACHER
from cli.terminal.scores import shown
from cli.web.feedback_sheet import NOTES_RULES, bar, dimension_bars, feedback_sheet, section
from cli.web.page import page
from features.batch.marks import Count, Mark, commonest_faults, contradicted_notes, missed_points, near_copies
from utils.wording import counted

MOST_FAULTS, MOST_POINTS, MOST_PAIRS = 6, 15, 50
NOT_A_GRADE = (
    "These scores are feedback, not grades to record. A program made them, and it can be wrong, "
    "so read each essay and its sheet before you hand the sheet back."
)
NO_NOTES = "No fact was checked: an essay can score well and be untrue. Give your notes with --sources."


def marking_page(source: str, marks: Sequence[Mark], notices: Sequence[str]) -> str:
    marked = [mark for mark in marks if mark.feedback]
    prompts = {mark.prompt for mark in marked}
    title = (len(prompts) == 1 and prompts.pop()) or source
    remarks = [f"{mark.name}: {FOR_THE_TEACHER}" for mark in marks if mark.is_worrying]
    remarks += [f"{mark.name}: {mark.why_none}" for mark in marks if not mark.feedback]
    overview = [
        f"<h1>{escape(title)}</h1>",
        f'<p class="soft">For the teacher. Marked: {len(marked):,} of {counted(len(marks), "essay")}. '
        "When you print, each feedback sheet starts a new page.</p>",
        f'<p class="notice">{NOT_A_GRADE}</p>',
        "" if any(mark.notes for mark in marked) else f'<p class="notice">{NO_NOTES}</p>',
        _card(
            "Not marked, or to look into",
            "".join(f"<p>{escape(remark)}</p>" for remark in (*remarks, *notices)),
        ),
        f'<div class="columns">{_about_the_class(marked)}</div>' if marked else "",
        _card("Every essay", _register(marked)),
    ]
    sheets = (feedback_sheet(mark, f"sheet-{number}") for number, mark in enumerate(marked, 1))
    body = "\n".join(['<main><div class="stack">', *overview, "</div>", *sheets, "</main>"])
    return page(title, body, styles=["marking.css"])


def _about_the_class(marks: Sequence[Mark]) -> str:
    faults = [count for count in commonest_faults(marks) if count.what not in NOTES_RULES][:MOST_FAULTS]
    named = [count._replace(what=count.what.replace("-", " ").capitalize()) for count in faults]
    averages = {name: mean(m.feedback["scores"][name] for m in marks) for name in marks[0].feedback["scores"]}
    cards = (
        _card("Spread of scores", _spread([mark.score for mark in marks]) + dimension_bars(averages)),
        _card("Key points missed", _counts(missed_points(marks)[:MOST_POINTS])),
        _card("Commonest faults", _counts(named)),
        _card("Facts got wrong", _counts(contradicted_notes(marks)[:MOST_FAULTS])),
        _card("Near-identical texts", _copies(marks)),
    )
    return "".join(cards)


def _spread(scores: Sequence[float]) -> str:
    bands = Counter(min(9, int(float(shown(score)))) for score in scores)
    rem_each = 5 / max(bands.values())
    columns = "".join(
        f'<li><b>{bands[band] or ""}</b><i style="height: {bands[band] * rem_each:.2f}rem"></i>'
        f'<span><span class="unseen"> with a score from </span>{band}</span></li>'
        for band in range(10)
    )
    middle = f"Median {shown(median(scores))}, from {shown(min(scores))} to {shown(max(scores))}"
    return f'<ol class="spread">{columns}</ol><p>{middle}. The class averages:</p>'


def _counts(counts: Sequence[Count]) -> str:
    return "".join(
        f'<div class="count small"><div><p>{escape(what)}</p><p class="soft">{escape(example)}</p></div>'
        f"<p><b>{essays} of {out_of}</b>{bar(essays / out_of)}</p></div>"
        for what, essays, out_of, example in counts
    )


def _copies(marks: Sequence[Mark]) -> str:
    pairs = sorted(islice(near_copies(marks), MOST_PAIRS), key=lambda pair: -pair[2])
    lines = (
        f"<p><b>{escape(one.name)}</b> and <b>{escape(other.name)}</b> share {share:.0%} of the wording.</p>"
        for one, other, share in pairs
    )
    some = f"Only the first {MOST_PAIRS} pairs are shown. " * (len(pairs) == MOST_PAIRS)
    caution = f'<p class="soft small">{some}This is no proof of copying: both may follow the same notes.</p>'
    return "".join(lines) + caution if pairs else "<p>No two essays share half of their wording.</p>"


def _register(marks: Sequence[Mark]) -> str:
    rows = "".join(
        f'<tr><th scope="row"><a href="#sheet-{number}">{escape(mark.name)}</a></th>'
        f"<td>{shown(mark.score)}</td><td>{escape(mark.notes.get('summary', 'not checked'))}</td></tr>"
        for number, mark in enumerate(marks, 1)
    )
    head = "".join(f'<th scope="col">{name}</th>' for name in ("Sheet", "Score", "Against the notes"))
    return rows and f'<table class="register small"><thead><tr>{head}</tr></thead>{rows}</table>'


def _card(title: str, body: str) -> str:
    return section(title, body, "card")
