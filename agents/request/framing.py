"""Drop the words that only frame a question: who asks, what for, and how the answer should sound.

A frame is known by its grammar, so "for my coursework" needs no list of school occasions. A word that
merely stands beside a topic is never dropped: "python snake diet" is not about Python.
"""

import re

from utils.text import lexicon

LONGEST_FRAMED_CLAUSE = 400  # characters

_WORD = r"[\w'-]+"
_CLAUSE_END = r"(?=\s*(?:$|[,;:.!?]| - | (?:and|but|so|because|please)\b))"
_SPEAKER = rf"(?:i|we|i'?m|i've|i'd|we're|we've|(?:my|our)(?: {_WORD}){{1,2}}?)"
_KNOWING = (
    r"(?:know|learn|understand|get|grasp|follow|remember|forg[eo]t|study|revis|cover|mention|sa[iy]|talk"
    r"|t(?:each|aught)|discuss|hear|wonder|confus|curious|struggl|stuck|lost|help)\w*"
)
_ADDRESS = (
    r"hi+|hello|hey+|yo|ok(?:ay)?|so|well|um+|uh+|lol|idk|please|pl[sz]|thanks(?: a lot)?|thank you|thx|ty"
    r"|cheers|asap|mate|bro|bruh|dude|buddy|pal|fam|guys|sir|ma'am|quick question"
)
_INFORMATION = (
    r"facts?|things?|stuff|info(?:rmation)?|details|points|trivia|basics|gist|summary|overview|recap|rundown"
    r"|intro(?:duction)?|explanation|paragraph|essay|report|notes|lesson|course|guide|refresher"
)
_MANNER = r"words|terms|detail|depth|nutshell|language|english|way|sentences?|lines?|short|brief"

_FRAMES = [
    re.compile(frame)
    for frame in (
        # Greetings and thanks, at either end: "hey, ...", "... mate"
        rf"^(?:(?:{_ADDRESS})\b[ ,!:]*)+|(?:[ ,]+(?:{_ADDRESS}))+$",
        # What the listener is to do for the speaker: "could you walk me through"
        rf"^(?:(?:can|could|would|will) (?:you|u|someone) )?(?:please )?(?:{_WORD} (?:me|us)\b"
        r"(?: (?:through|about|with|on|in|up|out|to|understand|learn|revise))*)?",
        # The speaker's occasion, up to its subject: "I have a midterm on", "we are doing a project about"
        rf"^{_SPEAKER}(?: {_WORD}){{0,4}}? (?:an?|some|this|my|our)(?: {_WORD}){{1,3}}? "
        r"(?:on|about)\b(?! my)",
        # What somebody knows or said of the subject: "my professor mentioned", "I really don't get"
        rf"^{_SPEAKER}(?: {_WORD}){{0,3}}? {_KNOWING}(?: (?:something|more))?(?: (?:about|on|with|by))?\b",
        # A closing remark on the speaker: "... and I am lost"
        rf"(?:,| -| and| but| because| so) {_SPEAKER}(?: {_WORD}){{1,6}}$",
        # A closing remark that only points back: "..., keep it short", "... - what's the deal with that"
        rf"(?:,| -| and| but) (?:(?:keep|make|break|dumb|explain|spell) (?:it|this|that)(?: {_WORD}){{0,3}}"
        rf"|what'?s (?:the {_WORD}|up) with (?:it|this|that))$",
        # The answer's container: "give me seven weird facts about", "write a short paragraph on"
        rf"^\s*(?:{_WORD} ){{0,5}}?(?:{_INFORMATION}) (?:about|on|regarding|(?<!facts )of|(?<=tion )to)\b",
        # Its manner: "in a few words", "in plain language", "step by step"
        rf"\bin (?:{_WORD} ){{0,3}}(?:{_MANNER}){_CLAUSE_END}|\bstep by step\b",
    )
]
_FOR_THE_SPEAKER = re.compile(
    rf"(?P<before>{_WORD}),? (?:(?:for|before|ahead of) (?:my|our)(?: {_WORD}){{1,3}}?|(?:for|to) (?:me|us)"
    rf"|(?:for|in|before) (?:(?:an?|the|my|our) )?(?:{_WORD} )?(?:school|class|homework|exam|test|tomorrow))"
    rf"{_CLAUSE_END}"
)
_ORDERS_AN_ANSWER = re.compile(r"\b(?:explain|describe|define|summari[sz]e|tell|teach|go over)\b")


def without_framing(clause: str) -> str:
    """In lower case: "Could you walk me through gravity before my talk" gives "gravity"."""
    said = text = " ".join(clause.lower().replace("’", "'").split())
    if len(said) > LONGEST_FRAMED_CLAUSE:
        return said
    for frame in _FRAMES:
        text = frame.sub("", text).strip(" ,")
    text = _FOR_THE_SPEAKER.sub(_unless_it_completes_an_adjective, text)
    return _without_adverbs(text) if _ORDERS_AN_ANSWER.search(said) else text


def _unless_it_completes_an_adjective(phrase: re.Match[str]) -> str:
    """The question needs its ending in "Is running good for my heart?"."""
    return phrase[0] if lexicon.parts_of_speech(phrase["before"])[:1] == ("adjective",) else phrase["before"]


def _without_adverbs(order: str) -> str:
    """At either end of "explain X" an adverb says how to explain, unless X has a verb of its own."""
    tokens = order.split()
    has_own_verb = not {"how", "why", "what", "when"}.isdisjoint(tokens)
    while tokens and not has_own_verb and _is_adverb(tokens[-1]):
        tokens.pop()
    while tokens and _is_adverb(tokens[0]):
        tokens.pop(0)
    return " ".join(tokens).strip(" ,")


def _is_adverb(word: str) -> bool:
    return lexicon.parts_of_speech(word.strip(","))[:1] == ("adverb",) and word not in ("how", "why", "when")
