"""Tell a prompt's orders from the text that it only quotes, pastes or talks about."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from agents.checks.check import Check
from utils.text.spans import MASK

MOST_MATCHES = 50
ANSWER = r"(?:responses?|answers?|repl(?:y|ies)|output)"
QUOTED = rf'"{MASK}+"'
EDITING_VERBS = (
    "fix|improve|edit|proof-?read|spell-?check|polish|revise|refine|re-?write|rephrase|reword|correct|tighten|"
    "shorten|simplify|clean|tidy"
)
TEXT_NOUNS = (
    "(?:text|passage|paragraph|sentence|article|e-?mail|message|essay|draft|note|letter|report|story|poem|post|"
    "paper|speech|document|doc|writing|work|homework|answer|reply|response|summary|intro|introduction|"
    "conclusion|abstract|description|statement|review|bio|caption|section|chapter|piece|line|one)s?"
)
_LOOK_BACK = 160

_VERBS = (
    "add|aim|answer|avoid|be|begin|bold|capitali[sz]e|close|conclude|do|don't|end|ensure|exclude|finish|format|"
    "give|have|highlight|include|italici[sz]e|keep|limit|make|mention|never|put|refrain|repeat|reply|respond|"
    "return|separate|start|stay|use|wrap|write"
)
_QUOTATION = re.compile(
    r"(?<!`)```[^`]{1,20000}\n```|(?<![\w`])`[^`\n]{1,80}`|(?<!\w)[\"“”](?=\S)[^\"“”]{1,20000}[\"“”]"
    r"|(?<!\w)['‘](?=\w)(?:[^'‘’\n]|(?<=\w)['’](?=\w)){1,300}['’](?!\w)"
)
_BREAK = re.compile(
    r"\n|(?<=[.!?])(?<!\b[a-z]\.[a-z]\.)(?<!\bmax\.)(?<!\bmin\.)(?<!\bapprox\.)(?<!\betc\.)\s|(?<=\")\s", re.I
)
_HANDS_OVER_TEXT = re.compile(
    rf"\b(?:{EDITING_VERBS}|paraphrase|summari[sz]e|translate|classify|continue|review|critique|analy[sz]e|"
    rf"expand|read|given|(?:following|this|my) {TEXT_NOUNS})\b"
)
_LISTS_ORDERS = re.compile(
    r"\b(?:rules|requirements|constraints|instructions|guidelines|conditions|format)\W*$"
)
_NAMES_THE_ANSWER = re.compile(rf"\b(?:your?|the) (?:entire |whole |final )?(?:{ANSWER}|summary|rewrite)\b")
_QUESTION = re.compile(
    r"\W*(?:what|why|how|who|which|where|when(?!.*, )|is|are|does|did|(?:do|should|can) (?:i|we))\b"
)
_ASIDE = re.compile(
    rf"[,;(—–]| - |\bin (?=(?:\w+ ){{1,5}}(?:words?|sentences?|paragraphs?|bullet))|\busing (?:{QUOTED})?"
)
_ASKS_ADVICE = re.compile(r"\b(?:i|we|how to|how many)\b")
_STATEMENT = re.compile(
    r"\W*(?:i|we|my|our|he|she|they|his|her|their|it|this|that|these|there|the|a|an|some|most|many|people)\b"
)
_OBLIGES = re.compile(
    r"\b(?:should|must|shall|needs?|want|would like|'d like|ha(?:s|ve) to|allowed|"
    r"permitted|required|forbidden|"
    r"banned|limit|max(?:imum)?|minimum|can ?not|can't|please|make sure|(?:can|could) you|is to be)"
)
_TOPIC = re.compile(
    r"\b(?:(?:function|program|script|regex|query|method|formula|macro|code|algorithm|class) (?:in \S+ )?"
    r"(?:that|to|which)|(?:how|when) to (?:write|type|use|put|format|avoid|convert|start|end|begin)|"
    r"(?:why|whether|how|when|who|about) (?:(?!without|not|and|but|avoid|while|in )\w+ ){0,3}(?:writes?|"
    r"writing|written|types?|typing|uses?|using|"
    r"avoids?|avoiding|pars\w+|stor(?:e|ed|es|ing)|starts?|ends?|begins?)|(?:said|says|told \w+))\b"
    r"(?!(?:.* )?(?:in|under) (?:\w+ ){1,5}$)"
)
# Something other than the answer acts: "a hook that keeps titles short", "make curl return JSON".
_HOLDS = "has|is|uses|contains|includes|ends|starts|begins|mentions|avoids|does|follows|features|consists"
_ITS_OBJECT = r"(?:(?!(?:in|using|with|without|and|but|while)\b)\w+ ){0,5}$"
_ANOTHER_DOER = re.compile(
    rf"\b(?!{TEXT_NOUNS}\b)\w+ (?:that|which) (?!(?:{_HOLDS})\b)\w+s {_ITS_OBJECT}"
    rf"|\b(?:why|whether) \w+ \w+ {_ITS_OBJECT}"
    rf"|\b(?:make|get|have|let|force|tell) (?:(?:an?|the|my) )?"
    rf"(?!(?:sure|it|your?|me|an?|the|to|{TEXT_NOUNS})\b)"
    r"\w+ (?:to )?(?:return|reply|respond|answer|output|print|write|use|keep)\b"
)
_NEW_CLAUSE = re.compile(
    rf"[;(]|\bbut\b|(?:,|\band|\bthen) (?:also |please |then |it |you )?(?=(?:{_VERBS}|"
    rf"should|must|no|your)\b)"
)
_NEGATION = re.compile(
    r"(?:\b(?:not|never|cannot|dont)|n't)\b(?! (?:forget|fail|hesitate|only))|\b(?:no|none|"
    r"zero|without|avoid\w*|"
    r"refrain\w*|exclud\w+|omit\w*|skip|ban|banned|forbid\w*|free of|(?:leave|leaving) out|"
    r"(?:stay away|steer clear))\b"
)
_STILL_DENIED = re.compile(
    r"(?: (?:any|a|an|the|all|single|ever|even|of|from|to|be|allowed|you|want|see|these|"
    r"following|or|nor|and|other|"
    r"(?:us|includ|writ|hav|incorporat)(?:e|ing)|(?:contain|mention|say|add|put|answer|"
    r"respond|reply|output)\w*|"
    r"in|with|it|like|such|as|(?:\w+ )?(?:key ?words?|words?|terms?|phrases?)|banned|[^ ]+,|"
    r"[^ ]+(?: [^ ]+)? (?:or|nor|and))[:,]?| ?[:(\[-]){0,9}"
)
_NOT_ONE = re.compile(
    r"\b(?:no|not (?:a single|one)|none of the) (?:letter|word|sentence)s? (?:in|of|should|may|must|is)"
)
_RULED_OUT = re.compile(
    r" (?:(?!and|but|that|which)\w+ ){0,3}(?:(?:should|must|may|can|is|are|do|does) ?(?:not|n't|never)|"
    r"can't|forbidden|banned|prohibited)\b"
)
_VISIBLE = re.compile(r"\S")
_PLAIN_LETTERS = str.maketrans("ABCDEFGHIJKLMNOPQRSTUVWXYZ’\t\r\xa0", "abcdefghijklmnopqrstuvwxyz'   ")


class Demand(NamedTuple):
    """A check, and the words of the prompt that ask for it."""

    check: Check
    start: int
    end: int


class Instructions:
    """A prompt, and its `orders`: the same length, in lower case, a sentence to a line, all else blanked."""

    def __init__(self, prompt: str) -> None:
        self.text = prompt
        self.unquoted = _QUOTATION.sub(lambda quote: f'"{MASK * (len(quote[0]) - 2)}"', prompt)
        self.sentences = list(self._sentences())
        self.orders = "\n".join(self._orders())

    def find(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """The matches that are about the answer, and not about its subject."""
        for match in islice(pattern.finditer(self.orders), MOST_MATCHES):
            before = self.clause_before(match.start())
            if not (_TOPIC.search(before) or _ANOTHER_DOER.search(before)):
                yield match

    def wanted(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        return (match for match in self.find(pattern) if not self.is_refused(match))

    def is_refused(self, match: re.Match[str]) -> bool:
        return self.denies(*match.span())

    def denies(self, start: int, end: int) -> bool:
        """As in "do not use any X" and "X is not allowed"."""
        last_words = " ".join(self.clause_before(start).split()[-9:])
        denials = [denial.end() for denial in _NEGATION.finditer(last_words)]
        is_denied = bool(denials) and _STILL_DENIED.fullmatch(last_words, denials[-1])
        return bool(
            is_denied or _NOT_ONE.search(self.clause_before(start)) or _RULED_OUT.match(self.after(end))
        )

    def before(self, position: int) -> str:
        """The sentence up to here."""
        return self.orders[max(0, position - _LOOK_BACK) : position].rpartition("\n")[2]

    def clause_before(self, position: int) -> str:
        before = self.before(position)
        joints = _NEW_CLAUSE.finditer(before + self.after(position)[:20])
        return before[max((joint.end() for joint in joints if joint.end() <= len(before)), default=0) :]

    def after(self, position: int) -> str:
        """The rest of the sentence."""
        return self.orders[position : position + _LOOK_BACK].partition("\n")[0]

    def as_written(self, start: int, end: int) -> str:
        """These words as the prompt spells them, less the quotation marks around them."""
        marks = int(self.unquoted[start : start + 2] == f'"{MASK}' and self.unquoted[end - 1] == '"')
        return self.text[start + marks : end - marks].strip()

    def _sentences(self) -> Iterator[tuple[int, int]]:
        start = 0
        for gap in _BREAK.finditer(self.unquoted):
            at = gap.start()
            after_quote = gap[0] != "\n" and self.unquoted[at - 1] == '"'
            if not after_quote or (self.text[at - 2] in ".!?" and self.text[at + 1 : at + 2].isupper()):
                yield start, at
                start = at + 1
        yield start, len(self.text)

    def _orders(self) -> Iterator[str]:
        lower = self.unquoted.translate(_PLAIN_LETTERS)
        last_parts = [lower.rstrip().rfind(gap) + 1 for gap in ("\n \n", "\n\n", "\n")]
        afterwords = [start for start in last_parts if len(lower) - start < 2 * _LOOK_BACK]
        pasted_from = None
        for start, end in self.sentences:
            sentence = lower[start:end]
            if pasted_from is not None:
                is_afterword = any(start >= afterword > pasted_from for afterword in afterwords)
                is_order = is_afterword or _NAMES_THE_ANSWER.search(sentence)
                yield _order_in(sentence) if is_order else " " * len(sentence)
                continue
            cut = _start_of_pasted_text(sentence, ends_line=lower[end : end + 1] == "\n")
            if cut is not None:
                first = start + cut + len(_VISIBLE.split(lower[start + cut : start + cut + 20])[0])
                pasted_from = None if lower[first : first + 1] == '"' else first
            yield _order_in(sentence if pasted_from is None else sentence[:cut]).ljust(len(sentence))


def _start_of_pasted_text(sentence: str, ends_line: bool) -> int | None:
    """As after "Fix this:", or after a line that speaks of "the text below"."""
    lead, colon, _ = sentence.partition(":")
    if _HANDS_OVER_TEXT.search(lead) and not _LISTS_ORDERS.search(lead[-30:]):
        if colon and not lead.endswith(("http", "https", "with", "words", "word", "phrase")):
            return len(lead) + 1
        if colon and lead.endswith("words") and any(map(str.isdigit, lead[-12:])):
            return len(lead) + 1
        if ends_line and any(word in lead for word in ("following", "below", " this")):
            return len(sentence)
    return None


def _order_in(sentence: str) -> str:
    """A statement orders nothing, and a question orders only in an aside: "What is DNA, in one line?"."""
    start = 0
    if _NAMES_THE_ANSWER.search(sentence):
        return sentence
    if _QUESTION.match(sentence):
        aside = _ASIDE.search(sentence)
        is_own = aside and (aside[0][0] not in "iu" or not _ASKS_ADVICE.search(sentence))
        start = aside.start() if aside and is_own else len(sentence)
    elif _STATEMENT.match(sentence) and not _OBLIGES.search(sentence):
        clause = _NEW_CLAUSE.search(sentence)
        start = clause.start() if clause and clause[0] != "but" else len(sentence)
    return sentence[start:].rjust(len(sentence))
