"""A topic is all that the sources say about one thing. Find the topics that a text names."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import dropwhile, takewhile
from typing import NamedTuple

from agents.generator.retrieval.excerpts import Excerpt, Role, excerpts_of
from utils.search.keys import key_of, keys
from utils.search.library import Library
from utils.search.note import Note, Passage
from utils.text.numbers import NUMBER_NAMES
from utils.text.words import FUNCTION_WORDS, words

MOST_PASSAGES = 12  # of one topic; a book on it is not copied out
LONGEST_LEAD = 4  # sentences
_DEFINING_WORDS = frozenset("is are was were means refers".split())
_WHOLE_SECTION = frozenset(keys("rules policy list tips summary"))  # "the late policy" is under "Late work"


class Topic(NamedTuple):
    title: str
    excerpts: list[Excerpt]  # in the order of the source
    aliases: tuple[str, ...] = ()
    is_a_term: bool = False  # it has only a few lines of some note

    def having(self, role: Role) -> list[Excerpt]:
        return [excerpt for excerpt in self.excerpts if excerpt.role == role]


class Mention(NamedTuple):
    start: int  # counted in words
    end: int
    note: Note


def mentions(lower_words: Sequence[str], library: Library) -> list[Mention]:
    """Where the notes' titles and aliases occur. "Binary search" hides the "binary" within it."""
    text_keys = _name_keys(lower_words)
    names = _names_starting_like(lower_words, library)
    longest = max(map(len, names), default=0)
    found = [
        Mention(start, start + length, names[name])
        for length in range(longest, 0, -1)
        for start in range(len(text_keys) - length + 1)
        if (name := text_keys[start : start + length]) in names
    ]
    kept, taken = [], set[int]()
    for mention in sorted(found, key=lambda m: m.start - m.end + (lower_words[m.start] == "the") / 2):
        if taken.isdisjoint(places := range(mention.start, mention.end)):
            kept.append(mention)
            taken.update(places)
    return sorted(kept, key=lambda mention: mention.start) or _in_another_order(lower_words, names)


def _name_keys(lower_words: Sequence[str]) -> tuple[str, ...]:
    """The stem of "Andes" is "and", so a word of meaning keeps an "e" that a small word lacks."""
    stems = ((word, key_of(NUMBER_NAMES.get(word, word))) for word in lower_words)
    return tuple(
        f"{key}e" if key in FUNCTION_WORDS and word not in FUNCTION_WORDS else key for word, key in stems
    )


def _in_another_order(lower_words: Sequence[str], names: dict[tuple[str, ...], Note]) -> list[Mention]:
    """The question "why did Rome fall" has the words of the name "fall of Rome", and no others."""
    meant = set(_name_keys([word for word in lower_words if word not in FUNCTION_WORDS]))
    same = (
        note
        for name, note in names.items()
        if len(meant) > 1
        and meant == set(name) - FUNCTION_WORDS
        and ("how" in lower_words or "how" not in name)
    )
    return [Mention(0, len(lower_words), note) for note in same][:1]


def _names_starting_like(lower_words: Sequence[str], library: Library) -> dict[tuple[str, ...], Note]:
    openings = dict.fromkeys(start for word in lower_words for start in (word[:3], _opening(word)))
    names: dict[tuple[str, ...], Note] = {}
    for opening in openings:
        for name, note in _names_by_opening(library).get(opening, ()):
            if not FUNCTION_WORDS.issuperset(name_words := words(name)):
                names.setdefault(_name_keys(name_words), note)
    return names


@lru_cache(maxsize=4)
def _names_by_opening(library: Library) -> dict[str, list[tuple[str, Note]]]:
    """Stemming every name would take longer than the rest of an answer, so they are only sorted here."""
    by_opening: dict[str, list[tuple[str, Note]]] = defaultdict(list)
    for note in library.notes:
        short_title = note.title.lower().removeprefix("the ").partition(" (")[0].removesuffix(" notes")
        for name in {short_title, *map(str.lower, note.names)}:
            start = name[:3].partition(" ")[0]
            by_opening[start if start.isalpha() and start.isascii() else _opening(name)].append((name, note))
    return by_opening


def _opening(text: str) -> str:
    return "".join(_name_keys(words(text)[:1]))[:3]


def topic_of(note: Note) -> Topic:
    return _topic(note.title, _excerpts(note.passages))._replace(aliases=note.names[1:])


def topic_around(subject: Sequence[str], library: Library) -> Topic | None:
    """For what has no note of its own: the section about it, or else the lines that define and name it."""
    wanted = {key_of(word) for word in subject}
    found = library.search(" ".join(subject), MOST_PASSAGES * 2)
    if section := next((passage for passage in found if _is_headed(passage, wanted)), None):
        passages = [p for p in library.note_at(section.location).passages if p.heading == section.heading]
        return _topic(section.heading, _excerpts(passages))
    definition = next((e for passage in found for e in excerpts_of(passage) if defines(e, wanted)), None)
    if definition is None:
        return None
    in_its_note = library.note_at(definition.passage.location).passages
    naming = _excerpts([passage for passage in in_its_note if passage in found])
    about = _about(naming, wanted)
    points = [point for point in _points_under(definition, in_its_note) if point not in about]
    return _topic(" ".join(subject).capitalize(), about[:1] + points + about[1:])


def _is_headed(passage: Passage, wanted: set[str]) -> bool:
    heading, named = set(keys(passage.heading)), wanted - _WHOLE_SECTION
    return wanted == heading or (bool(named) and named != wanted and named <= heading)


def _points_under(definition: Excerpt, passages: list[Passage]) -> list[Excerpt]:
    """The list straight after a jotted definition says more about the same thing."""
    following = passages[passages.index(definition.passage) + 1 :][:1]
    is_last = definition == excerpts_of(definition.passage)[-1] and not definition.is_item
    points = _excerpts(following) if definition.is_jotting and is_last else []
    return points if points and points[0].is_item else []


def defines(excerpt: Excerpt, subject: set[str]) -> bool:
    """Whether it opens like "An enzyme is ..." or "Enzyme: ..."."""
    if (
        set(excerpt.keys[: len(subject)]) != subject
        or excerpt.leans
        or excerpt.role not in ("lead", "detail", "mechanism", "cause")
    ):
        return False
    term, colon, _ = excerpt.text.replace(" - ", ":").replace(" – ", ":").replace(" = ", ":").partition(":")
    if colon and set(keys(term)) == subject:
        return True
    opening = words(excerpt.text)[: len(subject) + 3]
    verb = next((place for place, word in enumerate(opening) if word in _DEFINING_WORDS), 0)
    following = "".join(words(excerpt.text)[verb + 1 : verb + 2])
    is_passive = following.endswith("ed") and following != "defined"  # "Force is measured in newtons"
    is_its_subject = opening[0] not in ("in", "if", "when", "without")
    return set(keys(" ".join(opening[:verb]))) == subject and is_its_subject and not is_passive


def _excerpts(passages: Sequence[Passage]) -> list[Excerpt]:
    return [
        excerpt for passage in dict.fromkeys(passages[:MOST_PASSAGES]) for excerpt in excerpts_of(passage)
    ]


def _topic(title: str, excerpts: list[Excerpt]) -> Topic:
    """The lead opens with the first real sentence, so a date or a name at the top is passed over."""
    prose = (
        excerpt
        for excerpt in excerpts
        if excerpt.is_item or " = " in excerpt.text or (len(excerpt.keys) >= 3 and excerpt.text[-1] in ".:")
    )
    first = next(prose, excerpts[0] if excerpts else None)
    if first is None:
        return Topic(title, [])
    excerpts = excerpts[excerpts.index(first) :]
    lead = {
        e
        for e in excerpts[:LONGEST_LEAD]
        if e == first or (e.passage == first.passage and e.role == "detail")
    }
    lead.update(e for e in takewhile(lambda e: _is_beside(e, first), excerpts) if e.role == "detail")
    return Topic(title, [e._replace(role="lead") if e in lead else e for e in excerpts])


def _is_beside(jotting: Excerpt, first: Excerpt) -> bool:
    return jotting.is_jotting and jotting.passage.heading == first.passage.heading


def _about(excerpts: list[Excerpt], subject: set[str]) -> list[Excerpt]:
    """From the definition on: those that name the subject, and those that carry on from one."""
    kept: list[Excerpt] = []
    for excerpt in dropwhile(lambda excerpt: not defines(excerpt, subject), excerpts):
        turns_away = excerpt.is_item or defines(excerpt, set(excerpt.keys[:1]))
        carries_on = excerpt.previous in kept[-1:] and not turns_away
        if carries_on or subject <= set(excerpt.keys[: len(subject)] if turns_away else excerpt.keys):
            kept.append(excerpt)
    return kept
