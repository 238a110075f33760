"""Primes, factors, common factors and multiples, and binary."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable

from agents.generator.maths.working import Solver, worked

_WHOLE = r"[1-9][0-9]{0,8}"  # so that trial division is quick
_SEVERAL = rf"({_WHOLE}(?:(?:,? and |, ?| ){_WHOLE}){{1,5}})"
_DECIMAL = r"(?:decimal|denary|base 10)"
_INTO = r"(?:to|into|in|as)"


def prime_factors(whole: int) -> list[int]:
    factors, divisor = [], 2
    while divisor * divisor <= whole:
        if whole % divisor:
            divisor += 1
        else:
            factors.append(divisor)
            whole //= divisor
    return [*factors, whole] if whole > 1 else factors


def _joined(numbers: Iterable[int], sign: str) -> str:
    return sign.join(map(str, numbers))


def _as_product(whole: int) -> str:
    factors = prime_factors(whole)
    if len(factors) > 1:
        return f"{whole} = {_joined(factors, ' × ')}"
    return f"{whole} is prime" if factors else "1 has no prime factors"


def _is_prime(digits: str) -> str:
    whole = int(digits)
    if whole < 2:
        return f"No, {whole} is not prime. A prime has exactly two factors, 1 and a larger number, itself."
    if len(prime_factors(whole)) > 1:
        return f"No, {whole} is not prime, because {_as_product(whole)}."
    if whole < 4:
        return f"Yes, {whole} is prime, because its only factors are 1 and {whole}."
    return worked(
        f"Yes, {whole} is prime.",
        f"Otherwise it would have a factor from 2 up to its square root, so {math.isqrt(whole)} at most.",
        f"No number in that range divides {whole} exactly.",
    )


def _factorised(digits: str) -> str:
    whole = rest = int(digits)
    divisions = []
    for prime in prime_factors(whole)[:-1]:
        divisions.append(f"{rest} ÷ {prime} = {rest // prime}")
        rest //= prime
    steps = (
        f"Keep dividing by the smallest prime that fits: {'; '.join(divisions)}.",
        f"Stop at {rest}, a prime.",
    )
    return worked(f"{_as_product(whole)}.", *(steps if divisions else ()))


def _factors(digits: str) -> str:
    whole = int(digits)
    pairs = [(low, whole // low) for low in range(1, math.isqrt(whole) + 1) if whole % low == 0]
    return worked(
        f"The factors of {whole} are {_joined(sorted({n for pair in pairs for n in pair}), ', ')}.",
        f"They come in pairs that multiply to {whole}: {', '.join(_joined(pair, ' × ') for pair in pairs)}.",
    )


def _common(name: str, listed: str) -> str:
    wholes = [int(digits) for digits in re.findall(r"\d+", listed)]
    if name.startswith("l"):
        name, result = "lowest common multiple", math.lcm(*wholes)
        step = "Take each prime as often as it occurs in any one of them"
    else:
        name, result = "highest common factor", math.gcd(*wholes)
        step = "Take the primes that all of them share"
    return worked(
        f"The {name} of {_joined(wholes[:-1], ', ')} and {wholes[-1]} is {result}.",
        f"Split each into primes: {'; '.join(map(_as_product, wholes))}.",
        f"{step}: {_joined(prime_factors(result), ' × ') or 'there are none, which leaves 1'}.",
    )


def _place_values(whole: int) -> str:
    return _joined((1 << place for place in reversed(range(whole.bit_length())) if whole >> place & 1), " + ")


def _to_binary(digits: str) -> str:
    return worked(
        f"{digits} in binary is {int(digits):b}.",
        f"Split it into powers of two: {_place_values(int(digits))}.",
        "Write 1 in the place of each of those powers, and 0 in the other places.",
    )


def _from_binary(bits: str) -> str:
    return worked(
        f"Binary {bits} is {int(bits, 2)} in decimal.",
        "From the right, the places are worth 1, 2, 4, 8 and so on.",
        f"Add the places that hold a 1: {_place_values(int(bits, 2))}.",
    )


SOLVERS: tuple[Solver, ...] = (
    (
        rf"(?:why )?(?:is|isn'?t) (0|{_WHOLE}) (?:not )?(?:a )?prime(?: number)?(?: or not| or composite)?",
        _is_prime,
    ),
    (rf"(?:prime factor(?:s|i[sz]ation) (?:of|for)|factori[sz]e) ({_WHOLE})", _factorised),
    (rf"({_WHOLE}) as (?:a )?product of (?:its )?prime(?:s| factors)", _factorised),
    (rf"(?:all (?:the )?)?factors of ({_WHOLE})", _factors),
    (rf"(hcf|gc[fd]|(?:highest|greatest) common (?:factor|divisor)) (?:of |for )?{_SEVERAL}", _common),
    (rf"(lcm|(?:lowest|least) common multiple) (?:of |for )?{_SEVERAL}", _common),
    (rf"({_WHOLE})(?: from {_DECIMAL})? {_INTO} binary", _to_binary),
    (
        rf"(?:binary (?:number )?)?(0*1[01]{{0,31}})(?: (?:from |in )?binary)? {_INTO} {_DECIMAL}",
        _from_binary,
    ),
)
