"""A run as Markdown. Whatever came from a user, a source or a model is escaped or fenced."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any

from cli.terminal.scores import shown
from core.history_reading import best_entry
from utils.logger import printable

Json = dict[str, Any]

LONGEST_EXCERPT = 80


def transcript(run: Json) -> str:
    """`run` is a presented history."""
    blocks = [*_summary(run), *_answer(run)]
    for entry in _graded(run):
        blocks += _round(entry)
    for section in run["presentation"]["sections"]:
        blocks += [f"## {_plain(section['title'])}", section["introduction"]]
        blocks.append("\n".join(_outline(section["outline"])))
    blocks += _calls(run)
    return printable("\n\n".join(filter(None, blocks))) + "\n"


def _summary(run: Json) -> Iterator[str]:
    metadata, presentation = run["session_metadata"], run["presentation"]
    yield f"# {_plain(presentation['title'])}"
    if metadata["prompt"] not in ("", presentation["title"]):
        yield _fenced(metadata["prompt"])
    facts = {
        "Date": metadata["timestamp"],
        "Mode": f"{metadata['mode']}. {presentation['notice']}".strip(". "),
        "Scored against": "; ".join(presentation["understood"]),
        "Threshold": "" if metadata["threshold"] is None else f"{metadata['threshold']:g}",
        f"Stopped ({metadata['stop_reason'] or 'unknown'})": presentation["why_it_stopped"],
    }
    yield _bullets(f"{name}: {fact}" for name, fact in facts.items() if fact)
    if entries := _graded(run):
        yield _score_table(entries)


def _graded(run: Json) -> list[Json]:
    return [] if run["presentation"]["unanswered"] else list(run["iterations"])


def _score_table(entries: list[Json]) -> str:
    dimensions = list(dict.fromkeys(name for entry in entries for name in entry["scores"]))
    rows = [["Draft", "Score", *(_plain(name.capitalize()) for name in dimensions), "Outcome"]]
    rows.append(["---"] * len(rows[0]))
    for entry in entries:
        scores = [entry["overall_score"], *map(entry["scores"].get, dimensions)]
        cells = (shown(score) if score is not None and _is_reviewed(entry) else "" for score in scores)
        rows.append([_label(entry), *cells, "kept" if entry["accepted"] else "rejected"])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _answer(run: Json) -> Iterator[str]:
    if not run["final_response"]:
        yield "The run ended before there was a draft."
        return
    if not run["presentation"]["unanswered"]:
        yield "## Best response" if best_entry(run) else "## First draft, not scored"
    yield _fenced(run["final_response"])
    yield _bullets(f"[{n}] {s['title']} ({s['location']})" for n, s in enumerate(run["sources"], 1))


def _round(entry: Json) -> Iterator[str]:
    score = f"{shown(entry['overall_score'])} ({entry['grade']})" if _is_reviewed(entry) else "not scored"
    yield f"## {_label(entry)}: {score}"
    if not entry["accepted"]:
        yield f"**Rejected.** {_plain(entry['rejection'])}"
    yield _plain(entry.get("merit", ""))
    if entry.get("contradiction"):
        yield f"**The critic is unreliable here.** {_plain(entry['contradiction'])}"
    yield _fenced(entry["response"])
    if entry["changes"]:
        yield "### What changed"
        if entry["similarity"] is not None:
            yield f"Similarity to the draft that it revises: {entry['similarity']:.0%}."
        yield _fenced(_word_diff(entry["revision"]))
        yield _bullets(_reasons(entry["revision"]))
    if _is_reviewed(entry):
        yield from _findings(entry)


def _findings(entry: Json) -> Iterator[str]:
    remarks = [_remark(remark, entry["response"]) for remark in entry["remarks"]] or [*entry["weaknesses"]]
    if entry["findings_omitted"]:
        remarks.append(f"{entry['findings_omitted']} smaller findings were not stored.")
    checks = [f"Check {'passed' if c['passed'] else 'failed'}: {c['reason']}" for c in entry["checks"]]
    yield "### What the critic found"
    yield _bullets([*checks, *entry["warnings"], *remarks]) or "Nothing."


def _word_diff(pieces: list[Json]) -> str:
    def marked(piece: Json) -> str:
        match piece:
            case {"kind": "edit", "old": str(old), "text": str(new)}:
                return (old and f"[-{old}-]") + (new and f"{{+{new}+}}")
            case {"kind": "gap"}:
                return f"(moved from here: {piece['old']})\n\n"
            case {"kind": "moved"}:
                return f"(moved here) {_word_diff(piece['pieces'])}\n\n"
        return str(piece["text"])

    return "".join(map(marked, pieces))


def _reasons(pieces: list[Json]) -> Iterator[str]:
    for piece in pieces:
        if piece.get("reason") and piece["kind"] != "moved":
            yield _excerpt(piece.get("text", "").strip() or piece["old"]) + piece["reason"]
        yield from _reasons(piece.get("pieces", []))


def _is_reviewed(entry: Json) -> bool:
    """A revision that was rejected unscored carries the scores of the draft before it."""
    return entry.get("reviewed") is not False


def _label(entry: Json) -> str:
    return f"Round {entry['iteration']}" if entry["iteration"] else "First draft"


def _remark(remark: Json, text: str) -> str:
    where = _excerpt(text[remark["start"] : remark["end"]])
    return f"{where}{remark['message']} ({remark['cost']}, {remark['rule']})"


def _excerpt(text: str) -> str:
    line = " ".join(text.split())
    return line and f"“{line[:LONGEST_EXCERPT]}{'…' * (len(line) > LONGEST_EXCERPT)}”: "


def _calls(run: Json) -> Iterator[str]:
    if run["calls"]:
        yield from ("## Prompts and cost", _plain(run["presentation"]["spending"]))
    for number, call in enumerate(run["calls"], 1):
        yield f"### Call {number}: {_plain(call['role'])}, {_plain(call['model'])}"
        yield _plain(call["error"])
        for title, field in (("System", "system"), ("Prompt", "prompt"), ("Reply", "reply")):
            if call[field]:
                yield from (f"{title}:", _fenced(call[field]))


def _outline(lines: list[Json], depth: int = 0) -> Iterator[str]:
    for line in lines:
        yield f"{'  ' * depth}- {_plain(line['text'])}"
        yield from _outline(line["children"], depth + 1)


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {_plain(line)}" for line in lines)


def _plain(text: str) -> str:
    line = " ".join(text.split()).replace("&", "&amp;").replace("<", "&lt;")
    return re.sub(r"[\\`*\[\]|#~$>]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", line)


def _fenced(text: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text.rstrip()}\n{fence}"
