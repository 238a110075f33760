"""One student's feedback, to print. It names no other student."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from html import escape

from cli.terminal.scores import shown
from features.batch.marks import Json, Mark
from utils.wording import some_of

NOTES_RULES = ("missed-point", "misses-the-notes", "contradicts-notes", "not-in-notes")
MOST_STEPS, MOST_COMMENTS, MOST_FACTS = 3, 20, 15
LONGEST_TEXT = 50_000  # characters


def feedback_sheet(mark: Mark, anchor: str) -> str:
    comments = _comments(mark)
    checked = "checked against your teacher's notes" if mark.notes else "no fact was checked"
    remarks = "".join(f"<li>{escape(comment['message'])}</li>" for comment in comments)
    return f"""<article class="card sheet" id="{anchor}">
<header class="row"><h2 class="title">{escape(mark.name)}</h2>
<p><b class="title">{shown(mark.score)}/10</b> <span class="soft">{checked}</span></p></header>
<p class="soft small">{escape(mark.prompt)} This score is a program's feedback, not a grade.</p>
<div class="pair small"><div class="stack">{dimension_bars(mark.feedback["scores"])}
{section("What to do next", _items(_next_steps(mark, comments)))}</div>
<div class="stack">{_against_the_notes(mark.notes)}</div></div>
<div class="pair marked"><p class="essay">{_marked_text(mark.text, comments)}</p>
<ol class="small">{remarks}</ol></div></article>"""


def section(title: str, body: str, kind: str = "part") -> str:
    """Nothing, if it has no body."""
    return body and f'<section class="{kind}"><h3>{title}</h3>{body}</section>'


def bar(share: float) -> str:
    return f'<span class="bar"><i style="width: {share:.0%}"></i></span>'


def dimension_bars(scores: Mapping[str, float]) -> str:
    rows = (
        f"<span>{escape(name.replace('_', ' ').capitalize())}</span>{bar(score / 10)}<b>{shown(score)}</b>"
        for name, score in scores.items()
    )
    return f'<div class="dimensions">{"".join(rows)}</div>'


def _items(texts: Iterable[str]) -> str:
    items = "".join(f"<li>{escape(text)}</li>" for text in texts)
    return items and f"<ul>{items}</ul>"


def _next_steps(mark: Mark, comments: list[Json]) -> list[str]:
    """The costliest weaknesses, less those that the sheet shows elsewhere."""
    of_the_notes = (finding for finding in mark.feedback["findings"] if finding["rule"] in NOTES_RULES)
    elsewhere = {finding["message"] for finding in (*comments, *of_the_notes)}
    steps = [weakness for weakness in mark.feedback["weaknesses"] if weakness not in elsewhere][:MOST_STEPS]
    if mark.notes.get("missed"):
        steps.insert(0, "Work in the key points not found, unless you made them in other words.")
    return steps + ["Go through the numbered comments."] * bool(comments)


def _against_the_notes(notes: Json) -> str:
    doubts = []
    for status, lead in (("contradicted", "The notes say otherwise"), ("not backed", "Not in the notes")):
        written = dict.fromkeys(
            fact["written"] for fact in notes.get("facts", ()) if fact["status"] == status
        )
        doubts += [f"{lead}: {some_of(list(written), MOST_FACTS)}."] if written else []
    return (
        section("Key points that you made", _items(notes.get("covered", ())), "part made")
        + section("Key points not found", _items(notes.get("missed", ())), "part missed")
        + section("Facts to check", _items(doubts))
    )


def _comments(mark: Mark) -> list[Json]:
    """The contradicted facts and the costliest findings that have a place, in the order of the text."""
    contradicted = (fact for fact in mark.notes.get("facts", ()) if fact["note"])
    wrong = [fact | {"message": f'The notes say: "{fact["note"]}"'} for fact in contradicted]
    findings = sorted(mark.feedback["findings"], key=lambda finding: -finding["points"])
    faults = (*wrong, *(finding for finding in findings if finding["rule"] not in NOTES_RULES))
    once = {(each["end"], each["message"]): each for each in faults if 0 < each["end"] <= LONGEST_TEXT}
    return sorted(list(once.values())[:MOST_COMMENTS], key=lambda comment: comment["end"])


def _marked_text(text: str, comments: list[Json]) -> str:
    """Each comment's number follows its words. Where comments overlap, the words are marked once."""
    parts, done = [], 0
    for number, comment in enumerate(comments, 1):
        start, end = max(done, comment["start"]), comment["end"]
        parts.append(f"{escape(text[done:start])}<mark>{escape(text[start:end])}</mark><sup>{number}</sup>")
        done = end
    rest = text[done:LONGEST_TEXT].rstrip() + " […]" * (len(text) > LONGEST_TEXT)
    return "".join(parts) + escape(rest)
