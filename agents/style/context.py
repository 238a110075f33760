"""Where a phrase stands in its sentence, which decides whether it may be replaced."""

from __future__ import annotations

import re

from utils.text.spans import MASK
from utils.text.words import FUNCTION_WORDS

# A hyphen joins words here, so that "built-in order" and "under-utilized" hold no phrase.
# The group lets `split` keep the words beside the gaps.
TOKEN = re.compile(r"([^\W_]+(?:['’-][^\W_]+)*)")

_REACH = 160
_ENGLISH_ONLY = FUNCTION_WORDS - set("a i am an also as do her in me no on per so via was will".split())
_NEVER_ENGLISH = frozenset(
    """un una uno el la las los lo de del y que con para por en es se su mi va voy vamos le les et
    est une des du il je ne pas qui der das und ist ich ein eine den dem nicht di che e um uma
    os da eu het een ik""".split()
)
_CLAUSE_BREAK = re.compile(r"[,;:!?()—–]|\.(?!\d)")
_SENTENCE_BREAK = re.compile(r"[.!?](?!\w)")
_WORD_OR_MASK = re.compile(rf"[^\W_]+(?:['’-][^\W_]+)*|{MASK}+")
_CODE_BEFORE = re.compile(r"(?:[/\\=@#$%&+{<^\u0300-\u036f]|(?<![.])\.|\w[_:]|(?<!\w-)-|\w\()\Z")
_CODE_AFTER = re.compile(r"[/\\=@(}>^\u0300-\u036f]|[._:]\w|-(?!-)")


class PhraseContext:
    """A span of one block's editable text."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self.found = text[start:end]
        self.left = text[max(0, start - _REACH) : start]
        self.right = text[end : end + _REACH]

    @property
    def before(self) -> list[str]:
        """The clause's words up to here, in lower case."""
        return _lower_words(_CLAUSE_BREAK.split(self.left)[-1])

    @property
    def after(self) -> list[str]:
        return _lower_words(_CLAUSE_BREAK.split(self.right, maxsplit=1)[0])

    @property
    def previous(self) -> str:
        return "".join(self.before[-1:])

    @property
    def following(self) -> str:
        return "".join(self.after[:1])

    @property
    def rest_of_sentence(self) -> str:
        return " ".join(_SENTENCE_BREAK.split(self.right, maxsplit=1)[0].split())

    @property
    def opens_sentence(self) -> bool:
        """Or a line, or what follows a colon or a quotation: wherever a capital need not mean a name."""
        last = self.left.rstrip(" \t*_()]")[-1:]
        return not last.isalnum() and last not in (",", ";")

    @property
    def is_among_english(self) -> bool:
        """Not in a Spanish sentence of an English text, where "a Elena" is right."""
        sentence = f"{_SENTENCE_BREAK.split(self.left)[-1]} {self.found} {self.rest_of_sentence}"
        for nearby in map(_lower_words, (sentence, f"{self.left} {self.right}")):
            english = sum(word in _ENGLISH_ONLY for word in nearby)
            foreign = sum(
                word in _NEVER_ENGLISH or (word.isalpha() and not word.isascii()) for word in nearby
            )
            if english or foreign:
                return english >= foreign
        return True

    @property
    def is_part_of_code(self) -> bool:
        """As in pool.utilize, utilize(), --utilize or docs/utilize."""
        return bool(_CODE_BEFORE.search(self.left[-3:]) or _CODE_AFTER.match(self.right))


def _lower_words(text: str) -> list[str]:
    return _WORD_OR_MASK.findall(text.lower().replace("’", "'"))
