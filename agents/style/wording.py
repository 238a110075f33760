"""Find the phrases that have a plainer form, and the wrong articles, each with the edit that mends it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise

from agents.style.articles import better_article
from agents.style.context import TOKEN, PhraseContext
from agents.style.issue import Issue
from agents.style.misspellings import MENTIONS_A_WORD
from agents.style.phrases import Phrase, phrase_book
from agents.style.rewording import is_a_name, reworded
from utils.text.blocks import Block
from utils.text.words import FUNCTION_WORDS, capitalized

_REASONS = {
    "wordy": '"{old}" is wordy: "{new}" says the same.',
    "filler-word": '"{old}" is padded: "{new}" is enough.',
    "slang": '"{old}" is too casual: write "{new}".',
    "doubled-word": '"{old}" says a word twice: once is enough.',
    "spelling": '"{old}" is misspelled: write "{new}".',
}
_DOUBTS = {
    "wordy": '"{old}" is wordy: write "{new}", if that says the same here.',
    "doubled-word": '"{old}" says a word twice: cut one, or write the word that was meant.',
}
_REASON_TO_CUT = '"{old}" adds nothing: cut it.'


def wording_issues(text: str, block: Block) -> Iterator[Issue]:
    body = text[block.body : block.end]
    for issue in _with_openers_merged(_issues_in(body, _is_in_title_case(block, body))):
        yield issue._replace(start=block.body + issue.start, end=block.body + issue.end)


def _is_in_title_case(block: Block, text: str) -> bool:
    is_bare_line = block.kind == "paragraph" and len(text) < 80 and text[-1:].isalnum() and "\n" not in text
    if block.kind != "heading" and not is_bare_line:
        return False
    long_words = [word for word in TOKEN.findall(text) if len(word) > 3 and word not in FUNCTION_WORDS]
    return len(long_words) > 1 and not any(word.islower() for word in long_words)


def _with_openers_merged(issues: Iterable[Issue]) -> list[Issue]:
    """A cut opener hands its capital to the next word, which may be an issue too: "Basically, a owl"."""
    merged: list[Issue] = []
    for issue in issues:
        last = merged[-1] if merged else None
        if not last or len(last.suggestions[0]) != 1 or not last.start < issue.start == last.end - 1:
            merged.append(issue)
        elif issue.is_sure and (new := capitalized(issue.suggestions[0])):
            reason = f"{last.reason} {issue.reason}"
            merged[-1] = last._replace(end=issue.end, reason=reason, suggestions=(new,))
    return merged


def _issues_in(text: str, in_title: bool) -> Iterator[Issue]:
    book = phrase_book()
    pieces = TOKEN.split(text.replace("’", "'"))
    gaps, words = pieces[2::2], list(map(str.lower, pieces[1::2]))
    offsets = list(accumulate(map(len, pieces)))
    starts, ends = offsets[::2], offsets[1::2]
    for first, (word, following) in enumerate(pairwise([*words, ""])):
        if word not in book:
            continue
        if book[word] or f"{word} {following}" in book:
            for last, phrase in reversed(list(_phrases_from(first, words, gaps))):
                if issue := _phrase_issue(text, starts[first], ends[last], phrase, in_title):
                    yield issue
                    break
        if word in ("a", "an") and (issue := _article_issue(text, starts[first], ends[first])):
            yield issue


def _phrases_from(first: int, words: list[str], gaps: list[str]) -> Iterator[tuple[int, Phrase]]:
    """The phrases that begin at a word, shortest first, each with the number of its last word."""
    book, last, so_far = phrase_book(), first, words[first]
    while (phrases := book.get(so_far)) is not None:
        for phrase in phrases:
            yield last, phrase
        if last + 1 == len(words) or not gaps[last].isspace():
            return
        last += 1
        so_far = f"{so_far} {words[last]}"


def _phrase_issue(text: str, start: int, end: int, phrase: Phrase, in_title: bool) -> Issue | None:
    context = PhraseContext(text, start, end)
    if context.is_part_of_code or context.previous in MENTIONS_A_WORD or not phrase.fits(context):
        return None
    if phrase.rule in ("doubled-word", "spelling") and not context.is_among_english:
        return None
    is_abbreviation = phrase.rule == "slang" and not phrase.replacement
    if not is_abbreviation and is_a_name(context, in_title and phrase.rule != "doubled-word"):
        return None
    if not (rewording := reworded(context, phrase.replacement, in_title)):
        return None
    to_the_left, to_the_right, new = rewording
    reason = _REASONS[phrase.rule] if phrase.replacement else _REASON_TO_CUT
    if not phrase.is_sure:
        reason = _DOUBTS[phrase.rule]
    reason = reason.format(old=" ".join(context.found.split()), new=phrase.replacement)
    return Issue(start - to_the_left, end + to_the_right, phrase.rule, reason, (new,), phrase.is_sure)


def _article_issue(text: str, start: int, end: int) -> Issue | None:
    context = PhraseContext(text, start, end)
    better = better_article(context)
    if not better or context.is_part_of_code or not context.is_among_english:
        return None
    article, word = better
    sound = "a vowel" if article == "an" else "a consonant"
    reason = f'"{word}" begins with {sound} sound: write "{article}", not "{context.found.lower()}".'
    return Issue(start, end, "article", reason, (context.found[0] + article[1:],), is_sure=True)
