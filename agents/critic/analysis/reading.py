"""What every rule is given: the text, the request, and which statements count."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from agents.checks.check import Check
from agents.critic.analysis.padding import SentenceLabel, sift
from agents.critic.analysis.statements import Statement, read_statements, unwrapped
from agents.critic.analysis.topic import follow_subject
from agents.critic.notes_check.subject import as_the_notes_put_it, making_a_point
from agents.critique import NotesCheck
from agents.request.request import read_request, room_for_words
from agents.style.issues import find_issues
from utils.text.blocks import Block
from utils.text.document import read_document
from utils.text.edits import without_overlaps
from utils.text.language import foreign_language
from utils.text.lexicon import synonyms
from utils.text.phrases import Phrases
from utils.text.word_topics import TopicVector, has_a_neighbour
from utils.text.words import stem, words

_A_SHORT_REPLY = 20
_GOES_WITHOUT_SAYING = 0.4  # closeness


class Reading:
    def __init__(
        self,
        text: str,
        prompt: str = "",
        checks: Sequence[Check] = (),
        is_excused: Callable[[str, int, int], bool] = lambda *_: False,
        notes: NotesCheck | None = None,
    ) -> None:
        """`is_excused` says whether the user lets a rule pass, from a start to an end."""
        self.text = text
        self.is_excused = is_excused
        self.notes = notes or NotesCheck()
        self.checks = tuple(check.run(text) for check in checks)
        self.request = as_the_notes_put_it(read_request(prompt), text, self.notes)
        self.prompt = self.request.text
        self.room = room_for_words(self.request, checks)
        self.document = unwrapped(read_document(text))
        self.language = foreign_language(self.document)
        issues = [] if self.language else find_issues(self.document)
        self.style_issues = [i for i in issues if not is_excused(i.rule, i.start, i.end)]
        excused = set(issues).difference(self.style_issues)
        self.excused_words = {" ".join(words(text[issue.start : issue.end])) for issue in excused}
        mends = without_overlaps(issue.edit for issue in self.style_issues if issue.is_sure)
        self.statements = read_statements(self.document, mends, self.request.subject)

    @cached_property
    def _by_label(self) -> dict[SentenceLabel, list[Statement]]:
        sifted = list(zip(self.statements, sift(self.text, self.statements, self.request), strict=True))
        candidates = [statement for statement, label in sifted if label == "counts"]
        overruled = follow_subject(candidates, self.request, {items[0] for items in self.lists})
        for statement in making_a_point(candidates, self.notes):
            overruled.pop(statement.start, None)
        groups: dict[SentenceLabel, list[Statement]] = {}
        for statement, label in sifted:
            groups.setdefault(overruled.get(statement.start, label), []).append(statement)
        return groups

    def judged(self, *labels: SentenceLabel) -> list[Statement]:
        return sorted(statement for label in labels for statement in self._by_label.get(label, ()))

    @cached_property
    def sentences(self) -> list[Statement]:
        """Every sentence. Look here for what costs points."""
        return [statement for statement in self.statements if statement.is_prose]

    @cached_property
    def length(self) -> int:
        """In words, padding and all."""
        return sum(len(statement.words) for statement in self.statements)

    @cached_property
    def counted(self) -> list[Statement]:
        """What is new, on the subject and well formed. Look only here for what earns points."""
        form, said = self.request.form, set(self.request.terms)
        counted: list[Statement] = []
        for statement in self.judged("counts"):
            may_restate = self.request.may_restate and (statement.details or not counted)
            is_news = len(statement.details - said) > len(statement.details) / 6
            if is_news or may_restate or form == "none":
                counted.append(statement)
                said |= statement.details
        return counted

    @cached_property
    def counted_length(self) -> int:
        """What a density is measured against, so that padding cannot water it down."""
        return sum(len(statement.words) for statement in self.counted)

    @cached_property
    def details(self) -> frozenset[str]:
        """The details of the statements that count."""
        return frozenset().union(*(statement.details for statement in self.counted))

    @cached_property
    def vocabulary(self) -> set[str]:
        """The different words of the statements that count."""
        return {word for statement in self.counted for word in statement.words}

    @cached_property
    def lists(self) -> list[list[Block]]:
        """The items of each list, without nested ones. A numbered list goes on across other text."""
        lists: list[list[Block]] = []
        last_marker, last_indent, is_adjacent = "", 0, False
        for block in self.document.blocks:
            if block.kind == "item":
                marker = self.text[block.start : block.body].strip(" \t.)")
                lead = self.text[max(0, block.start - 12) : block.start]
                indent = len(lead) - len(lead.rstrip(" \t"))
                is_nested = indent > last_indent or (last_marker.isdecimal() and not marker.isdecimal())
                if is_adjacent and is_nested:
                    continue
                counts_on = marker.isdecimal() and last_marker == str(int(marker) - 1)
                if not (counts_on or (is_adjacent and marker == last_marker)):
                    lists.append([])
                lists[-1].append(block)
                last_marker, last_indent = marker, indent
            is_adjacent = block.kind == "item"
        return lists

    def implies(self, word: str) -> bool:
        """What counts has a synonym or a near neighbour of the word, or is as a whole about it."""
        term = stem(word)
        has_another_word = not self.vocabulary.isdisjoint(synonyms(word)) or has_a_neighbour(
            term, self.details - {term}
        )
        return has_another_word or self.closeness_to([term]) >= _GOES_WITHOUT_SAYING

    def closeness_to(self, terms: Iterable[str]) -> float:
        """How near in topic the statements that count are to these terms."""
        return self._topic.closeness(TopicVector.of(terms))

    @cached_property
    def _topic(self) -> TopicVector:
        return TopicVector.of(self.details)

    def share(self, *labels: SentenceLabel) -> float:
        """Their words against those that count, from 0 to 1, so that other padding cannot water it down."""
        part = sum(len(statement.words) for statement in self.judged(*labels))
        harmless = sum(len(statement.words) for statement in self.judged("counts", "aside"))
        rest = max(self.counted_length, min(harmless, _A_SHORT_REPLY))
        return part / max(part + rest, 1)

    def find(self, phrases: Phrases) -> Iterator[tuple[str, int, int]]:
        """Each use of a phrase outside code and quotations, with its start and end."""
        for sentence in self.document.sentences:
            if phrases.occur_in(sentence.words):
                for start, end in phrases.spans(self.document.editable, sentence.start, sentence.end):
                    yield " ".join(self.text[start:end].split()), start, end
