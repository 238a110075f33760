"""What to offer when there is no answer. A topic that only shares a word with the prompt is not near."""

from __future__ import annotations

from collections import Counter

from agents.generator.composing import with_context
from agents.generator.retrieval.answers import section_for
from agents.generator.retrieval.excerpts import Excerpt, each_once, excerpts_of
from agents.generator.retrieval.query import ANSWERING_ROLES, Query
from agents.generator.retrieval.reading import understand
from agents.generator.retrieval.topics import Topic
from agents.generator.retrieval.word_forms import LIGHT_KEYS, holds
from utils.search.keys import key_of, keys
from utils.search.library import Library
from utils.text import lexicon

OFFERED = 3
PASSAGES_READ = 20
PROMPT_READ = 500  # characters
RELATED_SENTENCES = 3
EVERYDAY = 4.5  # on the lexicon's scale; "dream" and "time" come up in notes that are not about them


def nearest_topics(prompt: str, library: Library) -> list[str]:
    """Those that it names, or else those of a subject that it names, or else those that deal with it."""
    queries = understand(prompt[:PROMPT_READ], library)[0]
    wanted = {key_of(word) for query in queries for word in query.subject}
    named = [topic.excerpts[0].passage.title for query in queries for topic in _really_named(query)]
    titles = named or _of_a_subject(wanted, library) or _dealing_with(wanted, library)
    return list(dict.fromkeys(titles))[:OFFERED]


def related_passage(query: Query) -> list[Excerpt]:
    """Of a note that the question names: where it has most of the question's words, or else its opening."""
    topics = _really_named(query) if query.kind != "other" else []
    if not topics:
        return []
    wanted = set(keys(" ".join(query.subject))) - LIGHT_KEYS - set(keys(topics[0].title))
    usable = [excerpt for excerpt in topics[0].excerpts if excerpt.role not in ("simple", "mistake")]
    section = section_for(query.kind, topics[0]) if query.kind in ANSWERING_ROLES else []
    best = max(
        [*section[:1], *(usable or topics[0].excerpts)],
        key=lambda e: sum(holds([e], [key]) for key in wanted) - (e.role in ("example", "importance")) / 2,
    )
    following = [e for e in usable if e.passage == best.passage and e.number >= best.number] or [best]
    return each_once([member for e in following[:RELATED_SENTENCES] for member in with_context(e)])


def _really_named(query: Query) -> list[Topic]:
    """A one-word name may be meant in another sense, so its note must know the other things named."""
    things = [key_of(word) for word in query.subject if _is_a_thing(word)]
    return [
        topic
        for topic in query.topics
        if len(query.subject) - len(query.unnamed) > len(query.topics)
        or holds(
            topic.excerpts,
            [key for key in things if key not in keys(" ".join((topic.title, *topic.aliases)))],
        )
    ]


def _is_a_thing(word: str) -> bool:
    """As against a word that is often a verb or an adjective, and so says nothing of the subject."""
    readings = entry.readings if (entry := lexicon.lookup(word)) else ()
    return sum(r.share for r in readings if r.tag.startswith(("VB", "JJ", "CD"))) < 0.2


def example_topics(library: Library) -> list[str]:
    return _spread(list(dict.fromkeys(note.title for note in library.notes)))


def _of_a_subject(wanted: set[str], library: Library) -> list[str]:
    """ "Tell me about space" names the folder earth-and-space."""
    subjects = library.topics().items() if library.is_builtin and len(wanted) == 1 else ()
    return next((_spread(titles) for subject, titles in subjects if wanted <= set(keys(subject))), [])


def _dealing_with(wanted: set[str], library: Library) -> list[str]:
    """One sentence has nearly all of the words, and they are a name or come up again."""
    enough = len(wanted) if len(wanted) <= 3 else len(wanted) - 1
    weights: Counter[str] = Counter()
    for passage in library.index.holding(sorted(wanted), PASSAGES_READ):
        for excerpt in excerpts_of(passage):
            if excerpt.role not in ("simple", "example") and len(wanted & set(excerpt.keys)) >= enough:
                names = keys(" ".join(word for word in excerpt.text.split()[1:] if word[0].isupper()))
                weights[passage.title] += 2 if len(wanted) > 2 or wanted <= set(names) else 1
    is_everyday = len(wanted) == 1 and all(
        lexicon.zipf(key) > EVERYDAY or lexicon.zipf(f"{key}e") > EVERYDAY for key in wanted
    )
    return [
        title
        for title, weight in weights.most_common()
        if (weight >= 2 and not is_everyday) or not library.is_builtin
    ]


def _spread(titles: list[str]) -> list[str]:
    step = max(len(titles) // OFFERED, 1)
    return titles[step // 2 :: step][:OFFERED]
