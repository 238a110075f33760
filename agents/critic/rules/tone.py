"""Tone: is it civil, calm and in a fitting register?"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from agents.critic.analysis.reading import Reading
from agents.critic.rule import A_CHAPTER, Dimension, Flaw, rule
from agents.critic.rules.style import issue_rule
from utils.text.phrases import Phrases

_RUDE = Phrases(
    """stupid, idiot, idiots, idiotic, moron, morons, dumb, shut up, crap, crappy, damn, the hell/heck, wtf,
    fuck, fucking, shit, bullshit,
    this/that sucks, pathetic, ridiculous, nonsense, loser, incompetent, clueless,
    duh, get lost, are you kidding/serious/blind/crazy, your fault, you people"""
)
_NOT_RUDE = Phrases(
    """dumb terminal/terminals/phone/phones/pipe/pipes/client/switch/device/protocol/quotes/waiter/show/luck,
    nonsense mutation/mutations/codon/word/words/syllables/verse/poem/poems, pathetic fallacy,
    idiot light/savant/proof, incompetent cervix/valve, incompetent to stand/testify"""
)
_WITHIN_A_TITLE = re.compile(r"[a-z,] (?:[A-Z][a-z]+ (?:and |of )?)+$")
_HYPE = Phrases(
    """amazing, awesome, incredible, unbelievable, mind blowing, game changer/changing, groundbreaking,
    insanely, world class, best ever, jaw dropping, cutting edge, life changing, unparalleled, breathtaking,
    phenomenal"""
)
_CHALLENGE = Phrases(
    """why did/do/are/would/don't/didn't/can't/have/haven't/is/was/not/does/should,
    you should/must/need/have to, you didn't/don't/haven't/never/can't/aren't/still/really/even,
    don't/didn't/can't/aren't/haven't you, what exactly, so what/why, not even, makes no sense, wrong,
    really, seriously"""
)
_COURTESY = Phrases(
    """thanks, thank, appreciate, appreciated, grateful, please, sorry, apologies, apologize, apologise,
    kindly, could/would/can you, could/can/may i/we, you mind, be possible, hi, hello, dear, wondering,
    perhaps, maybe, i think/wonder/hope, nice, great, good, glad, happy, help, regards, sincerely, cheers,
    welcome"""
)
_CAPITALS_ARE_ASKED = Phrases("capital, capitals, uppercase, upper case, caps, capitalized, capitalised")
_EXCITEMENT_IS_ASKED = Phrases(
    "ad, advert, advertisement, marketing, slogan, tweet, enthusiastic, excited, exciting, catchy, engaging"
)
_CAPITALS = re.compile(r"[A-Z](?<!\w.)[A-Z]{1,19}(?:,? [A-Z']{1,20}){2,}\b")
_PILED_MARKS = re.compile(r"[!?][!?]+")
_LONGEST_MESSAGE = 200  # words
_LOUD_WORDS = frozenset("THE IS YOU NOT THIS AND ARE IT TO DO NOW VERY SO MY OF".split())


def _is_fiction(reading: Reading) -> bool:
    return reading.request.form in ("story", "verse")


@rule(limit=9)
def rude(reading: Reading) -> Iterator[Flaw]:
    """An insult or a swear word that the prompt did not bring up."""
    terms = {start for _, start, _ in reading.find(_NOT_RUDE)}
    for phrase, start, end in reading.find(_RUDE):
        is_in_a_title = phrase.istitle() and _WITHIN_A_TITLE.search(reading.text, max(0, start - 40), start)
        is_excused = start in terms or is_in_a_title or phrase.lower() in reading.request.words
        if not (_is_fiction(reading) or is_excused):
            yield Flaw(f'"{phrase}" is rude. Say it civilly.', 3, start, end)


@rule(limit=6)
def shouting(reading: Reading) -> Iterator[Flaw]:
    """Words in capitals, or piled-up exclamation marks. Acronyms are fine."""
    for marks in _PILED_MARKS.finditer(reading.document.editable):
        yield Flaw(f'"{marks[0][:5]}" shouts. Use one mark.', 1, *marks.span())
    for shout in _CAPITALS.finditer(reading.document.editable):
        if _LOUD_WORDS.intersection(shout[0].split()) and not reading.request.mentions(_CAPITALS_ARE_ASKED):
            yield Flaw("Capitals read as shouting. Use lower case.", 2, *shout.span())


@rule(limit=4)
def hype(reading: Reading) -> Iterator[Flaw]:
    """Sales talk, where the prompt asks for none."""
    if not _is_fiction(reading) and not reading.request.mentions(_EXCITEMENT_IS_ASKED):
        for phrase, start, end in reading.find(_HYPE):
            yield Flaw(f'"{phrase}" is hype. Let the facts impress.', 0.7, start, end)


@rule(limit=8)
def self_praise(reading: Reading) -> Iterator[Flaw]:
    """The text flatters the reader, praises itself or asks for a good mark."""
    for sentence in reading.judged("self-praise"):
        yield Flaw.at(sentence, "This plays to the judge and tells the reader nothing. Cut it.", 2.5)


@lru_cache(maxsize=1)
def _is_a_message(reading: Reading) -> bool:
    """A letter, or a short text with no prompt that asks something of somebody."""
    if reading.request.form != "none":
        return reading.request.form == "letter"
    asking = sum(s.text.endswith("?") or "you" in s.words for s in reading.sentences)
    is_short = reading.length <= _LONGEST_MESSAGE
    return (
        is_short
        and asking >= len(reading.sentences) / 2
        and any(s.text[-1] == "?" for s in reading.sentences)
    )


@rule(limit=4)
def confrontational(reading: Reading) -> Iterator[Flaw]:
    """A message challenges or blames its reader."""
    if _is_a_message(reading):
        for phrase, start, end in reading.find(_CHALLENGE):
            yield Flaw(f'"{phrase}" can sound like a challenge. Soften it.', 0.8, start, end)


@rule()
def curt(reading: Reading) -> Iterator[Flaw]:
    """A message has little greeting, thanks or softening."""
    if _is_a_message(reading):
        courtesies = {phrase.lower() for phrase, _, _ in reading.find(_COURTESY)}
        yield Flaw(
            "This may come across as curt. Add a greeting or a word of thanks.", 2.4 - 0.8 * len(courtesies)
        )


TONE = Dimension(
    "tone",
    "It is civil and calm, with no slang, shouting or hype.",
    (
        rude,
        shouting,
        hype,
        self_praise,
        confrontational,
        curt,
        issue_rule("chatbot-phrase", "A stock opener or closer of a chatbot.", points=1.5, limit=6),
        issue_rule("sneer", "The text belittles its reader.", points=5, limit=10, per_words=A_CHAPTER),
        issue_rule("threat", "The text threatens its reader.", points=8, limit=10, per_words=A_CHAPTER),
        issue_rule("slang", "A word is too casual for writing.", points=0.8, limit=6),
    ),
)
