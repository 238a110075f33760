"""Word's equations and symbols as one line of text."""

from __future__ import annotations

from xml.etree.ElementTree import Element

from utils.text.notation import subscript, superscript
from utils.word.package import value_of

# The Symbol font shows these in place of Latin characters, so its "m" is the μ of "5 μg".
_SYMBOL_FONT = str.maketrans(
    "abcdefghiklmnopqrstuwxyzDFGLPQSWY£³´¸¹»®¬¥Ö°±-",
    "αβχδεφγηικλμνοπθρστυωξψζΔΦΓΛΠΘΣΩΨ≤≥×÷≠≈→←∞√°±−",
)
_UNKNOWN = "\ufffd"
_SHIFTS = {"m:sub": subscript, "m:lim": subscript, "m:sup": superscript, "m:deg": superscript}
_SEPARATORS = {"m:func": " ", "m:mr": ", ", "m:m": "; ", "m:eqArr": "; "}


def symbol_text(symbol: Element) -> str:
    try:
        code = int(symbol.get("w:char", ""), 16) & 0xFF
    except ValueError:
        return _UNKNOWN
    is_known = symbol.get("w:font") == "Symbol" and code in _SYMBOL_FONT
    return chr(_SYMBOL_FONT[code]) if is_known else _UNKNOWN


def equation_text(element: Element | None) -> str:
    if element is None or element.tag == "w:del" or element.tag.endswith("Pr"):
        return ""
    if element.tag == "m:t":
        return element.text or ""
    parts = [equation_text(inner) for inner in element if not inner.tag.endswith("Pr")]
    if element.tag in _SHIFTS:
        return _SHIFTS[element.tag]("".join(parts))
    return _laid_out(element, parts)


def _laid_out(element: Element, parts: list[str]) -> str:
    def sign(tag: str, usual: str) -> str:
        value = value_of(element, f"{element.tag}Pr", tag)
        return usual if value is None else value

    match element.tag:
        case "m:f":
            return (" choose " if sign("m:type", "") == "noBar" else "/").join(map(_grouped, parts))
        case "m:rad":
            return "".join([*parts[:-1], "√", *map(_grouped, parts[-1:])])
        case "m:d":
            return sign("m:begChr", "(") + sign("m:sepChr", "|").join(parts) + sign("m:endChr", ")")
        case "m:nary":
            return "".join([sign("m:chr", "∫"), *parts[:-1], " ", *parts[-1:]])
        case "m:acc" | "m:bar":
            return "".join(parts) + sign("m:chr", "\u0302" if element.tag == "m:acc" else "\u0305")
    return _SEPARATORS.get(element.tag, "").join(parts)


def _grouped(term: str) -> str:
    return term if len(term) == 1 or term.isdigit() else f"({term})"
