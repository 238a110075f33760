"""Drop the words that only frame a question: who asks, what for, and how the answer should sound.

A frame is known by its grammar, so "for my coursework" needs no list of occasions. A word that merely
stands beside a topic is never dropped: "python snake diet" is not about Python.
"""

import re

from utils.text.lexicon import is_mostly

LONGEST_FRAMED_CLAUSE = 400  # characters

_WORD = r"[\w'-]+"
_SPEAKER = rf"(?:i|we|i'?m|i'?ve|i'd|we're|we've|(?:my|our)(?: {_WORD}){{1,2}}?)"
_KNOWS_OR_SAYS = (
    r"(?:(?:know|learn|understand|get|grasp|follow|remember|forg[eo]t|stud[yi]|revis|review|cover|mention"
    r"|sa[iy]|talk|teach|taught|discuss|hear|wonder|confus|struggl|stuck|help|explain|introduc|read)\w*"
    r"|(?:br|mix)\w+ up|(?:go\w*|went) (?:over|through))"
)
_ADDRESS = (
    r"hi+|hello|hey+|yo|ok(?:ay)?|so|well|um+|uh+|lol|idk|please|pl[sz]|thanks(?: a lot)?|thank you|thx|ty"
    r"|cheers|asap|mate|bro|bruh|dude|buddy|pal|fam|guys|boss|sir|ma'am|quick question"
    r"|(?<=, )(?:miss|prof\w*)"
)
_INFORMATION = (
    r"facts?|things?|stuff|info(?:rmation)?|details|points|trivia|basics|gist|summary|overview|recap|rundown"
    r"|intro(?:duction)?|explanation|paragraph|essay|(?<!lab )report|notes|lesson|course|guide|refresher"
)
_SCHOOL = r"school|class|lesson|lecture|homework|revision|exam|test|quiz|project|assignment|essay|report"
_MANNER = r"words|terms|detail|depth|nutshell|language|english|way|sentences?|lines?|short|brief|jargon"

_OPENINGS = (
    rf"(?:{_ADDRESS})\b[,!:]*",
    r"(?:can|could|would|will) (?:you|u|someone)\b",
    # What the listener is to do: "walk me through", "break down"
    rf"{_WORD} (?:me|us)\b(?: (?:through|about|with|on|in|up|out|to|understand|learn|revise)\b)*",
    r"(?:break|go|run|sum|spell) (?:down|over|through|up|out)\b",
    # A remark on the speaker, before a question that stands without it: "I have a test tomorrow, explain"
    rf"{_SPEAKER}(?: {_WORD}){{1,7}},(?= (?:so )?(?:c\w+ you|explain|tell|wh|how)(?!.*\b(?:it|that|them)\b))",
    # The speaker's occasion: "I have a midterm on", "my sister asked me about"
    rf"{_SPEAKER}(?: (?!how|why|what){_WORD}){{1,7}}? (?:about|on(?! (?:my|an?) ))\b",
    # What somebody knows or said of the subject: "my professor mentioned", "I really don't get"
    rf"(?:{_SPEAKER}|need|want|trying)(?: {_WORD}){{0,3}}? {_KNOWS_OR_SAYS}(?: (?:with|by))?(?= )",
    r"(?:i )?need\b|we(?: did|'re doing| are doing)\b|what'?s (?:the deal|up) with\b",
    # The answer's container: "seven weird facts about", "write a short paragraph on"
    rf"(?:(?!how|why|wh[eio]){_WORD} ){{0,5}}?(?:{_INFORMATION}|(?:some|any|every)thing(?: {_WORD})?) "
    r"(?:about|on|regarding|explaining|describing|(?<!facts )of|(?<=tion )to|(?<=intro )to)\b",
)
_CLOSINGS = (
    rf"(?:{_ADDRESS})",
    r"(?:but |because |cos |bc )?i (?:really |still )?do(?:n'?t| not) (?:get|understand) (?:it|this)",
    # A remark on the speaker, or one that only points back: "and I am lost", "keep it short"
    rf"(?:(?<=, )|- |and |but |because |so ){_SPEAKER}(?: {_WORD}){{1,7}}",
    rf"(?:(?<=, )|- |but |and (?=keep|make))(?!wh|how|is|are|do(?:es)? |can(?! you))(?:{_WORD} ){{1,3}}"
    rf"(?:(?:it|this|that)(?: {_WORD}){{0,3}}|you)",
    rf"(?:- )?what'?s (?:the {_WORD}|up) with (?:it|this|that)",
    # The manner of the answer: "in a few words", "without the jargon"
    rf"(?:in|without) (?:{_WORD} ){{0,3}}(?:{_MANNER})|step by step|real(?:ly)? quick",
    # The occasion: "for a school project", "next week"
    rf"(?:for|in|at|before) (?:{_WORD} ){{0,2}}(?:{_SCHOOL})|(?:for |by )?(?:tomorrow|tonight|yesterday)",
    r"(?:next|this|last) (?:week|term|semester|morning|afternoon|\w+day)|(?<=class )today",
)
_OPENING = re.compile(rf"^(?:{'|'.join(_OPENINGS)})")
_CLOSING = re.compile(rf" (?:{'|'.join(_CLOSINGS)})$")
_FOR_THE_SPEAKER = re.compile(
    rf"({_WORD}),? (?:(?:for|before|ahead of) (?:my|our)(?: {_WORD}){{1,3}}|(?:for|to) (?:me|us))$"
)
_ASKS = re.compile(r"\b(?:how|why|what|when|where|who|which)\b|^(?:is|are|do|does|did|can(?! you))\b")
_ASKS_ABOUT_A_DAY = re.compile(
    r"(?:what|how|who|will|is)(?:(?!,| for | by | i | my ).)* (?:tomorrow|tonight|yesterday)$"
)
_WRITES_TO_SOMEONE = re.compile(r"\b(?:e-?mail|letter|message)\b")
_MARKS_ON_OFFER = re.compile(
    r" ?[(\[](?:total:? )?\d{1,3} ?(?:marks?|points?|pts?)[)\]]|(?<=[.?]) \[\d{1,2}\](?=\s*\Z)", re.IGNORECASE
)


def without_marks_on_offer(prompt: str) -> str:
    """As on an exam paper: "[6 marks]", "(10 pts)", or a bare "[4]" after the question."""
    return _MARKS_ON_OFFER.sub("", prompt)


def without_framing(clause: str) -> str:
    """In lower case: "Could you walk me through gravity before my talk" gives "gravity"."""
    text = " ".join(clause.lower().replace("’", "'").split())
    if len(text) > LONGEST_FRAMED_CLAUSE or _WRITES_TO_SOMEONE.search(text):
        return text
    while (peeled := _without_outer_frames(text)) != text:
        text = peeled
    return text


def _without_outer_frames(text: str) -> str:
    text = _OPENING.sub("", text if _ASKS_ABOUT_A_DAY.match(text) else _CLOSING.sub("", text)).strip(" ,")
    text = _FOR_THE_SPEAKER.sub(_unless_it_completes_an_adjective, text)
    rest, _, last = text.rpartition(" ")
    says_how_to_answer = rest and is_mostly(last, "adverb") and not _ASKS.search(text)
    return rest if says_how_to_answer else text


def _unless_it_completes_an_adjective(phrase: re.Match[str]) -> str:
    """The question needs its ending in "Is running good for my heart?"."""
    return phrase[0] if is_mostly(phrase[1], "adjective") else phrase[1]
