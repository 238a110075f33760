"""Topics to offer when there is no answer. One that only shares a word in passing is not near."""

from __future__ import annotations

from collections import Counter

from agents.generator.retrieval.excerpts import excerpts_of
from agents.generator.retrieval.query import read_queries
from agents.generator.retrieval.topics import mentions
from utils.search.keys import key_of, keys
from utils.search.library import Library
from utils.text.words import words

OFFERED = 3
PASSAGES_READ = 20
PROMPT_READ = 500  # characters


def nearest_topics(prompt: str, library: Library) -> list[str]:
    """Those that it names, or else those of a subject that it names, or else those that deal with it."""
    prompt = prompt[:PROMPT_READ]
    wanted = {key_of(word) for query in read_queries(prompt, library) for word in query.subject}
    named = [mention.note.title for mention in mentions(words(prompt), library)]
    titles = named or _of_a_subject(wanted, library) or _dealing_with(wanted, prompt, library)
    return list(dict.fromkeys(titles))[:OFFERED]


def example_topics(library: Library) -> list[str]:
    return _spread(list(dict.fromkeys(note.title for note in library.notes)))


def _of_a_subject(wanted: set[str], library: Library) -> list[str]:
    """ "Tell me about space" names the folder earth-and-space."""
    subjects = library.topics().items() if library.is_builtin and len(wanted) == 1 else ()
    return next((_spread(titles) for subject, titles in subjects if wanted <= set(keys(subject))), [])


def _dealing_with(wanted: set[str], prompt: str, library: Library) -> list[str]:
    """One sentence has nearly all of the words. A lone word must be a name, or come up again."""
    enough = len(wanted) if len(wanted) <= 3 else len(wanted) - 1
    weights: Counter[str] = Counter()
    for passage in library.search(prompt, PASSAGES_READ) if wanted else ():
        for excerpt in excerpts_of(passage):
            if excerpt.role not in ("simple", "example") and len(wanted & set(excerpt.keys)) >= enough:
                names = keys(" ".join(word for word in excerpt.text.split()[1:] if word[0].isupper()))
                weights[passage.title] += 2 if len(wanted) > 1 or wanted <= set(names) else 1
    return [title for title, weight in weights.most_common() if weight >= 2 or not library.is_builtin]


def _spread(titles: list[str]) -> list[str]:
    step = max(len(titles) // OFFERED, 1)
    return titles[step // 2 :: step][:OFFERED]
