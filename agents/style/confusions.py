"""Find real words that stand for others, by how well each would fit between its neighbours.

"Can't here you" is a slip because "hear you" is a common pair and "here you" is not.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from agents.style.issue import Issue
from agents.style.misspellings import MENTIONS_A_WORD
from agents.style.tokens import Token, mend
from utils.text import lexicon
from utils.text.spelling import fit, irregular_forms, sound_alikes
from utils.text.word_cache import word_cache

# Common words that are often typed for each other. In "an>and", only the first stands for the second.
_SAID_ALIKE = """there/their/they're its/it's your/you're whose/who's were/where were>we're then/than to/too
two>too affect/effect affects/effects accept/except advice/advise lose/loose losing/loosing choose/chose
hear/here knew/new know/no buy/by threw/through write/right weak/week whether/weather passed/past peace/piece
which/witch whole/hole quite/quiet waste/waist brake/break principle/principal wait/weight meet/meat sea>see
allowed/aloud bored/board role/roll sight/site lead>led plain/plane seem/seam seen/scene heard/herd are>our
breath/breathe desert/dessert sense/since wear>where wood>would hour>our won>one sale/sail steal/steel"""
_TYPED_ALIKE = """an>and you>your they>their the>they them>then now>know of>off by>be form>from
thing>think things>thinks life/live leave>live fell>feel fill>feel save/safe dose>does
believe/belief choice>choose loss>lose success>succeed though/thought through/though thought>taught
collage>college costumer>customer costumers>customers that>than want>won't"""
_SPELLED_OUT = {"it's": "it is/it has", "who's": "who is/who has", "won't": "will not"} | {
    f"{subject}'re": f"{subject} are" for subject in ("we", "you", "they")
}
_ENDS_NO_CLAUSE = frozenset("to their your its our and than whether whose".split())

# How many powers of ten better another word must fit before it is reported. Typing slips are rarer.
_BAR_FOR_SOUND, _BAR_FOR_TYPING, _BAR_FOR_A_RARE_WORD = 1.9, 2.5, 0.3
_SURE = 0.6  # over the bar
_GOOD_FIT = 0.5
_RARE = 3.9  # on the Zipf scale


class Confusion(NamedTuple):
    token: Token
    choices: list[str]
    lead: float  # of the first choice, over its bar and over the next choice

    @property
    def is_plain(self) -> bool:
        return self.lead > _SURE

    def issue(self) -> Issue:
        reason = '"{old}" looks like a slip for {new}.'
        return mend([self.token], "confused-word", reason, self.choices, self.is_plain)


def find_confusions(tokens: list[Token]) -> Iterator[Confusion]:
    """One that is sure is also given its meaning, so that grammar is checked as if it were right."""
    table = _often_confused()
    for place, token in enumerate(tokens):
        if token.word in table and (found := _confusion(tokens, place, table[token.word])):
            if found.is_plain:
                token.word = found.choices[0]
            yield found


def rare_word_slips(tokens: list[Token]) -> Iterator[Confusion]:
    """A rare word needs no list: it may stand for any common one that sounds like it, as "cheep" does."""
    for place, token in enumerate(tokens):
        if _is_rare(token.text) and not token.is_a_guess:
            before, after = tokens[place - 1].word, tokens[place + 1].word
            bars = {
                word: cost + _BAR_FOR_A_RARE_WORD
                for word, cost in sound_alikes(token.word).items()
                if lexicon.is_word(word) and lexicon.lemma(word) not in (lexicon.lemma(token.word), before)
                if lexicon.pair_zipf(before, word) or lexicon.pair_zipf(word, after)
            }
            bars |= dict.fromkeys(set(irregular_forms(token.word)) - {token.word}, _BAR_FOR_A_RARE_WORD)
            if found := _confusion(tokens, place, bars):
                yield found


def _confusion(tokens: list[Token], place: int, bars: dict[str, float]) -> Confusion | None:
    before, token, after = tokens[place - 1 : place + 2]
    if not bars or before.word in MENTIONS_A_WORD or not (token.text.islower() or place == 1):
        return None
    typed = _likelihood(before.word, token.word, after.word)
    if typed > lexicon.zipf(token.word) + _GOOD_FIT:
        return None
    leads = {word: _likelihood(before.word, word, after.word) - typed - bar for word, bar in bars.items()}
    fitting = [word for word in leads if leads[word] > 0 and (after.is_plain or word not in _ENDS_NO_CLAUSE)]
    choices = sorted(fitting, key=lambda word: (-leads[word], word))
    if not choices:
        return None
    lead = leads[choices[0]] - sum(leads[word] for word in choices[1:2])
    return Confusion(token, choices[: 1 if lead > _SURE else 3], lead)


@word_cache
def _likelihood(before: str, word: str, after: str) -> float:
    """The lexicon's pairs have no apostrophes, so "it's" is read as "it is"."""
    readings = _SPELLED_OUT.get(word, word).split("/")
    return lexicon.zipf(word) + max(fit(before, reading, after) for reading in readings)


@cache
def _often_confused() -> dict[str, dict[str, float]]:
    """For each word, those that it may stand for, with their bars."""
    table: dict[str, dict[str, float]] = defaultdict(dict)
    for groups, bar in ((_SAID_ALIKE, _BAR_FOR_SOUND), (_TYPED_ALIKE, _BAR_FOR_TYPING)):
        for group in groups.split():
            words = group.replace(">", "/").split("/")
            for typed in words[:1] if ">" in group else words:
                table[typed].update((word, bar) for word in words if word != typed)
    return dict(table)


@word_cache
def _is_rare(text: str) -> bool:
    entry = lexicon.lookup(text) if len(text) > 2 and text.isalpha() else None
    return entry is not None and entry.zipf < _RARE and not entry.dialect and not entry.is_only_a_name
