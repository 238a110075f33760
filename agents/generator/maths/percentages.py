"""Percentages: of an amount, added or taken off, one amount of another, and a change."""

from __future__ import annotations

from fractions import Fraction

from agents.generator.maths.working import NUMBER, Solver, decimal, equals, exact, number, operand, worked

_AMOUNT = rf"[$£€]?({NUMBER})"
_RATE = rf"({NUMBER}) ?(?:%|per ?cent)"
_PERCENT = r"(?:%|per ?cent(?:age)?)"
_AS_PERCENT = rf"(?:as|to|into|in) (?:an? )?{_PERCENT}"


def _part(rate: str, whole: str) -> str:
    share = number(rate) / 100
    part = share * number(whole)
    return worked(
        f"{rate}% of {whole} {equals(part)}.",
        f"Divide the percentage by 100 to get {exact(share)}.",
        f"Multiply by the amount: {exact(share)} × {operand(number(whole))} {equals(part)}.",
    )


def _changed(verb: str, whole: str, rate: str) -> str:
    change = number(whole) * number(rate) / 100
    sign, result = ("+", number(whole) + change) if verb == "increase" else ("-", number(whole) - change)
    return worked(
        f"{whole} {verb}d by {rate}% is {decimal(result)}.",
        f"Find the change: {rate}% of {whole} {equals(change)}.",
        f"Apply it to the amount: {whole} {sign} {operand(change)} {equals(result)}.",
    )


def _share(part: str, whole: str) -> str | None:
    if not number(whole):
        return None
    share = number(part) / number(whole)
    return worked(
        f"{part} out of {whole} is {decimal(100 * share)}%.",
        f"Divide the part by the whole: {part} ÷ {whole} {equals(share)}.",
        "Multiply by 100 to make that a percentage.",
    )


def _as_percentage(share: str) -> str:
    return worked(f"{share} is {exact(100 * number(share))}%.", "Multiply by 100 to make a percentage.")


def _change(old: str, new: str) -> str | None:
    if number(old) <= 0:
        return None
    change = number(new) - number(old)
    share = Fraction(abs(change), number(old))
    return worked(
        f"From {old} to {new} is {'a decrease' if change < 0 else 'an increase'} of {decimal(100 * share)}%.",
        f"Find the size of the change, which is {exact(abs(change))}.",
        f"Divide by the original amount: {exact(abs(change))} ÷ {old} {equals(share)}.",
        "Multiply by 100 to make that a percentage.",
    )


SOLVERS: tuple[Solver, ...] = (
    (rf"{_RATE} of {_AMOUNT}", _part),
    (rf"(increase|decrease|reduce) {_AMOUNT} by {_RATE}", _changed),
    (
        rf"{_AMOUNT} (increase|decrease|reduce)d by {_RATE}",
        lambda whole, verb, rate: _changed(verb, whole, rate),
    ),
    (rf"{_AMOUNT}(?: out of |/){_AMOUNT} {_AS_PERCENT}", _share),
    (rf"{_AMOUNT} (?:is what|as an?) {_PERCENT} of {_AMOUNT}", _share),
    (rf"(?:what )?{_PERCENT} is {_AMOUNT}(?: (?:out )?of |/){_AMOUNT}", _share),
    (rf"(?:what )?{_PERCENT} of {_AMOUNT} is {_AMOUNT}", lambda whole, part: _share(part, whole)),
    (
        rf"({NUMBER}) {_AS_PERCENT}",
        _as_percentage,
    ),
    (rf"{_PERCENT} (?:change|increase|decrease) from {_AMOUNT} to {_AMOUNT}", _change),
)
