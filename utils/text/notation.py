"""Write as plain text what a page shows by position: exponents, indices and tables."""

from __future__ import annotations

from collections.abc import Sequence

from utils.text.words import is_blank

LONGEST_NAME = 5  # words, of a column

_RAISED = str.maketrans("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ")
_LOWERED = str.maketrans("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")


def superscript(text: str) -> str:
    """10⁶ where Unicode has the characters, and otherwise e^(ix). The "th" of "4th" needs no sign."""
    return text if text.strip() in _ORDINAL_ENDINGS else _shifted(text, _RAISED, "^")


def subscript(text: str) -> str:
    return _shifted(text, _LOWERED, "_")


def _shifted(text: str, characters: dict[int, int], sign: str) -> str:
    bare = text.strip()
    if all(ord(character) in characters for character in bare):
        return text.translate(characters)
    if is_blank(bare) or bare.startswith("["):  # a ®, or a footnote's mark
        return text
    return text.replace(bare, sign + (bare if len(bare) == 1 else f"({bare})"))


def markdown_table(rows: Sequence[Sequence[str]], *, has_header: bool) -> str:
    width = max(map(len, rows))
    has_header = has_header or _starts_with_names(rows)
    header, *body = rows if has_header and rows[1:] else [[], *rows]
    lines = ([*row, *[""] * (width - len(row))] for row in (header, ["---"] * width, *body))
    return "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)


def _starts_with_names(rows: Sequence[Sequence[str]]) -> bool:
    """A header is short and has no figures. Two columns may be a form, unless the second is all figures."""
    are_names = not any(cell[:1].isdigit() or len(cell.split()) > LONGEST_NAME for cell in rows[0])
    return are_names and (len(rows[0]) > 2 or all(any(map(str.isdigit, row[-1])) for row in rows[1:] if row))


def _cell(text: str) -> str:
    return " ".join(text.replace("|", r"\|").split())


def fenced(code: str, language: str = "") -> str:
    fence = "```"
    while fence in code:
        fence += "`"
    return f"{fence}{language}\n{code}\n{fence}"
