"""A comparison as one HTML page, with no script and nothing to load."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

from cli.terminal.comparison import Conclusion, Table, arms_table, basis, findings, interval, points, tables
from cli.web.page import page
from features.compare.report import Json

MOST_ROWS_SHOWN = 200
LONGEST_SUMMARY = 140
TONES = {"better": "good", "worse": "bad"}


def comparison_page(report: Json) -> str:
    against = list(report["overall"]["against"].values())
    reach = max([0.05, *(abs(paired[end]) for paired in against for end in ("low", "high"))])
    cards = (_finding(each, paired, reach) for each, paired in zip(findings(report), against, strict=True))
    categories = (_table(arms_table(name, section)) for name, section in report["categories"].items())
    problems = (f"Line {problem['line']}: {problem['error']}" for problem in report["problems"])
    parts = [
        f"<h1>{escape(report['question'])}</h1>",
        f'<p class="soft">{escape(basis(report))}</p>',
        *(f'<p class="notice">{escape(note)}</p>' for note in report["notes"]),
        f'<div class="columns">{"".join(cards)}</div>',
        *(f'<section class="card">{_table(table)}</section>' for table in tables(report)),
        _folded("Each category's arms", categories),
        _folded("Rows that could not be run", (f"<p>{escape(problem)}</p>" for problem in problems)),
        _rows(report),
    ]
    return page(report["question"], "<main>\n{}\n</main>".format("\n".join(parts)))


def _finding(finding: Conclusion, paired: Json, reach: float) -> str:
    tone = TONES.get(finding.verdict, "")
    details = "".join(f"<li>{escape(detail)}</li>" for detail in finding.details)
    return (
        f'<section class="card"><h2 class="{tone}">{escape(finding.headline)}</h2>'
        f"{_interval_chart(paired, reach, tone)}<ul>{details}</ul></section>"
    )


def _interval_chart(paired: Json, reach: float, tone: str) -> str:
    """The difference as a dot on its interval, with a line at zero. All charts share one scale."""
    low, middle, high = (f"{50 + 42 * paired[name] / reach:.1f}%" for name in ("low", "difference", "high"))
    return (
        f'<svg class="{tone}" width="100%" height="76" fill="currentColor" font-size="15" '
        f'text-anchor="middle" role="img" aria-label="95% interval {interval(paired)}">'
        '<line x1="0" x2="100%" y1="38" y2="38" stroke="var(--line)"/>'
        '<line x1="50%" x2="50%" y1="24" y2="54" stroke="var(--soft-ink)"/>'
        f'<line x1="{low}" x2="{high}" y1="38" y2="38" stroke="currentColor" stroke-width="4"/>'
        f'<circle cx="{middle}" cy="38" r="7"/>'
        f'<text x="{middle}" y="18">{points(paired["difference"])}</text>'
        '<text x="50%" y="72" fill="var(--soft-ink)">no change</text></svg>'
    )


def _table(table: Table) -> str:
    headings = "".join(f'<th scope="col">{escape(heading)}</th>' for heading in table.rows[0])
    rows = "".join(
        f'<tr><th scope="row">{escape(name)}</th>{"".join(f"<td>{escape(cell)}</td>" for cell in cells)}</tr>'
        for name, *cells in table.rows[1:]
    )
    return (
        f'<h2>{escape(table.title)}</h2><div style="overflow-x: auto" tabindex="0">'
        f"<table><thead><tr>{headings}</tr></thead><tbody>{rows}</tbody></table></div>"
    )


def _rows(report: Json) -> str:
    """The rows that the tested arm lost come first: they are the ones to learn from."""

    def lead(row: Json) -> float:
        scores = {name: float(arm["score"]) for name, arm in row["arms"].items()}
        return scores.pop(report["tested"]) - max(scores.values(), default=0)

    rows = sorted(report["rows"], key=lambda row: (lead(row) >= 0, lead(row) == 0))[:MOST_ROWS_SHOWN]
    some = f" ({len(rows)} of {len(report['rows']):,})" if len(rows) < len(report["rows"]) else ""
    shown = (_row(row, "loss" if lead(row) < 0 else "win" if lead(row) else "draw") for row in rows)
    return f'<section class="card"><h2>The answers, losses first{some}</h2>{"".join(shown)}</section>'


def _row(row: Json, outcome: str) -> str:
    tone = {"win": "good", "loss": "bad"}.get(outcome, "")
    title = row["prompt"] or row["id"] or f"Line {row['line']}"
    short = title if len(title) <= LONGEST_SUMMARY else f"{title[:LONGEST_SUMMARY]}…"
    whole = "" if short == title else f"<pre>{escape(title)}</pre>"
    answers = "".join(
        f'<div class="card"><h3>{escape(name)}: {arm["score"] * 100:.0f}</h3>'
        f'<pre>{escape(arm["text"])}</pre><p class="bad small">{escape(arm["error"])}</p></div>'
        for name, arm in row["arms"].items()
    )
    return (
        f'<details><summary><span class="tag {tone}">{outcome}</span> {escape(short)}</summary>'
        f'<div class="stack">{whole}<div class="columns">{answers}</div></div></details>'
    )


def _folded(title: str, parts: Iterable[str]) -> str:
    body = "".join(parts)
    return (
        body and f'<details class="card"><summary>{title}</summary><div class="stack">{body}</div></details>'
    )
