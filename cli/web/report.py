"""Write a run as one HTML page that needs no network, or as a Markdown transcript."""

from __future__ import annotations

from html import escape
from pathlib import Path
from string import Template
from typing import Any

from cli.web.page import RUN_STYLES, asset, page
from cli.web.presentation import presented
from cli.web.transcript import transcript
from utils.files import write_atomically


def write_report(history: dict[str, Any], path: str | Path) -> None:
    run = presented(history)
    is_markdown = Path(path).suffix.lower() in (".md", ".markdown")
    write_atomically(path, transcript(run) if is_markdown else _report_page(run), durable=True)


def _report_page(run: dict[str, Any]) -> str:
    return page(
        run["presentation"]["title"],
        Template(asset("report.html")).substitute(transcript=escape(transcript(run))),
        styles=RUN_STYLES,
        scripts=["report.js"],
        data={**run, "details": {}},  # already in its sections
    )
