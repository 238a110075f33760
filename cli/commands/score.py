"""`score`: critique files without rewriting them."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from agents import care
from agents.critique import Critique
from cli.configuration import read_settings
from cli.gate import add_fail_under, fails
from cli.inputs import read_input
from cli.options import CRITIC, OPTIONS, Group, add_options
from cli.parser import Parser, quoting_hint
from cli.terminal.scores import colour_of, show_bars, show_checks, verdict
from core.history_format import critique_entry
from core.inputs import MAX_DRAFT_CHARACTERS, MAX_PROMPT_CHARACTERS, check_size
from core.settings import Settings
from features.batch.folder import BLANK, Folder
from features.factory import build_critic, build_library
from utils.errors import InputError
from utils.logger import Console
from utils.text.lines import Lines
from utils.text.words import is_blank

FORMAT_VERSION = 1
NOTES = Group("the notes", (OPTIONS["sources"]._replace(help="check key points and facts against these"),))


class Text(NamedTuple):
    path: str
    text: str
    is_own: bool = True  # only then may its comments switch rules off: a folder may hold a class's essays
    why_unmarked: str = ""


class ScoredFile(NamedTuple):
    path: str
    lines: Lines
    critique: Critique


def main(arguments: list[str]) -> int:
    flags = _parser().read(arguments)
    check_size("prompt", flags.prompt, MAX_PROMPT_CHARACTERS)
    settings = read_settings(flags)
    critics = {is_own: build_critic(settings, obey_comments=is_own) for is_own in (True, False)}
    notes = build_library(settings)
    texts = [text for path in flags.files for text in _texts_at(path, settings, arguments)]
    files = [
        ScoredFile(path, Lines(text), critics[is_own].evaluate(text, flags.prompt, notes))
        for path, text, is_own, why_unmarked in texts
        if not why_unmarked
    ]
    unmarked = {text.path: text.why_unmarked for text in texts if text.why_unmarked}

    console = Console()
    if flags.json:
        document = {
            "format_version": FORMAT_VERSION,
            "files": [_as_json(file) for file in files],
            "unmarked": [{"path": path, "reason": reason} for path, reason in unmarked.items()],
        }
        console.write_json(document)
    else:
        for file in files:
            _show(console, file, flags.explain)
    for warning in (*(notes.skipped[:1] if notes else ()), *map(": ".join, unmarked.items())):
        Console(sys.stderr).warning(warning)
    for text in texts:
        if care.needs_care(text.text):
            advice = care.IF_IT_IS_TRUE if text.is_own else care.FOR_THE_TEACHER
            Console(sys.stderr).warning(f"{text.path}: {advice}")
    if set(unmarked.values()) - {BLANK}:
        return InputError.exit_code
    if flags.fail_under is None:
        return 0
    return int(bool(unmarked) or any(fails(file.critique, flags.fail_under) for file in files))


def _parser() -> Parser:
    parser = Parser(
        "score",
        "Critique text, Markdown or .docx files, or a folder of them, without rewriting them.",
        [
            "score essay.md --explain",
            'score answer.txt --prompt "Why is the sky blue?"',
            'score essays/ --prompt "Why did Rome fall?" --sources notes.md',
            "score *.md --fail-under 7",
        ],
        usage="FILE... [flags]",
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help="a file or a folder (- for stdin)")
    parser.add_argument("--prompt", default="", help="what the text should answer")
    parser.add_argument("--explain", action="store_true", help="show how the points add up")
    add_fail_under(parser)
    parser.add_argument("--json", action="store_true", help="print only JSON")
    add_options(parser, [NOTES, CRITIC])
    return parser


def _texts_at(path: str, settings: Settings, arguments: list[str]) -> Iterator[Text]:
    if not os.path.isdir(path):
        yield Text(path, _read(path, arguments))
        return
    folder = Folder(Path(path), (settings.output_dir, *settings.sources))
    for notice in folder.notices:
        Console(sys.stderr).warning(notice)
    for file, text, problem in folder.essays:
        check_size(f"file {file}", text, MAX_DRAFT_CHARACTERS)
        yield Text(str(file), text, False, problem or (BLANK if is_blank(text) else ""))


def _read(path: str, arguments: list[str]) -> str:
    try:
        text = read_input(path, "file").text
    except InputError as error:
        raise InputError(error.cause, quoting_hint("score", arguments) or error.remedy) from None
    check_size(f"file {path}", text, MAX_DRAFT_CHARACTERS)
    return text


def _as_json(file: ScoredFile) -> dict[str, object]:
    entry = critique_entry(file.critique, most_findings=None)
    for finding in entry["findings"]:
        finding["line"], finding["column"] = file.lines.place(finding["start"])
    return {"path": file.path, **entry}


def _show(console: Console, file: ScoredFile, explain: bool) -> None:
    critique, name = file.critique, "stdin" if file.path == "-" else file.path
    score = critique.overall_score
    grade = verdict(critique), colour_of(score)
    console.line((f"{name}: ", "bold"), grade, f", {critique.fact_checking}", indent=0, hang=5)
    show_bars(console, critique)
    show_checks(console, critique)
    for point in critique.notes.covered if critique.notes else ():
        console.line(("✓ Key point made: ", "green"), point, indent=5, hang=2)
    console.write("".join(_finding_lines(name, file)))
    if explain:
        _explain(console, critique)
    console.blank()


def _finding_lines(name: str, file: ScoredFile) -> list[str]:
    """A fault that costs points in several dimensions gets one line."""
    lines = []
    for finding in sorted(file.critique.findings, key=lambda finding: finding.start):
        line, column = file.lines.place(finding.start)
        lines.append(f"{name}:{line}:{column} {finding.rule} {' '.join(finding.message.split())}\n")
    return list(dict.fromkeys(lines))


def _explain(console: Console, critique: Critique) -> None:
    console.blank()
    console.line(("How the points add up", "bold"), " (each dimension starts at 10 and cannot go under 0)")
    for dimension, score in critique.scores.items():
        weight = critique.weights[dimension]
        console.line((dimension, "bold"), f": {score:.2f} × {weight:.1%} = {score * weight:.2f}", indent=4)
        losses: dict[str, list[float]] = {}
        for finding in critique.findings:
            if finding.dimension == dimension:
                losses.setdefault(finding.rule, []).append(finding.points)
        for rule, points in losses.items():
            console.line(
                f"-{sum(points):.2f} {rule}" + (f" ({len(points)} times)" if points[1:] else ""), indent=6
            )
    console.line(("overall", "bold"), f": {critique.overall_score:.2f}", indent=4)
