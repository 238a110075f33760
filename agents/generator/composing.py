"""Set excerpts as paragraphs that read well away from their source, with one citation mark each."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import groupby

from agents.draft import Source
from agents.generator.retrieval.excerpts import Excerpt, excerpts_of, unlinked
from utils.search.keys import key_of
from utils.text.words import capitalized

Cite = Callable[[Source], str]

LONGEST_RUN_UP = 3  # sentences brought along so that a "This" has something to point at
LONGEST_LIST = 12
BARE_LEAD_IN = 2  # words of meaning; "For example:" shows code for the sentence before it

_POINTING = re.compile(r"(?:This|These) ([a-z]+) (?!the |an? )")
_SUBJECT = re.compile(r"((?:[\w'’+#-]+ ){1,4}?)(is|was|are|were) (?:an?|the) ")
_NAME_IN_CODE = re.compile(r"[_(]|\w\w\.\w")
_PERSONAL = ("He ", "His ", "She ", "Her ", "It ", "Its ")
_PRONOUNS = {
    "is": ("It ", "He ", "She "),
    "was": ("It ", "He ", "She "),
    "are": ("They ",),
    "were": ("They ",),
}


def with_context(excerpt: Excerpt) -> list[Excerpt]:
    """The excerpt with what it leans on, and with the list that it opens or the mistake's correction."""
    run = [excerpt]
    while run[0].leans and not _with_subject(run[0]) and run[0].previous and len(run) <= LONGEST_RUN_UP:
        run.insert(0, run[0].previous)
    if len(run) > 2 and all(later.text.startswith(_PERSONAL) for later in run[1:]):
        run = [run[0], run[-1]]  # each "He" between them means the same person
    following = excerpts_of(excerpt.passage)[excerpt.number + 1 :]
    if _opens_a_list(excerpt):
        run += following[:LONGEST_LIST]
    elif following[:1] and following[0].code and len(following[0].keys) <= BARE_LEAD_IN:
        run.append(following[0])
    elif excerpt.role == "mistake":
        run += [correction for correction in following[:1] if correction.role == "mistake"]
    return run


def _opens_a_list(excerpt: Excerpt) -> bool:
    excerpts = excerpts_of(excerpt.passage)
    first_item = next((other.number for other in excerpts if other.is_item), None)
    return excerpt.text.endswith(":") or first_item == excerpt.number + 1


def without_example_cue(excerpt: Excerpt) -> Excerpt:
    """For a place where nothing stands before it to be an example of."""
    cue = next(
        (cue for cue in ("For example, ", "For instance, ", "e.g. ") if excerpt.text.startswith(cue)), ""
    )
    return excerpt._replace(text=excerpt.text.removeprefix(cue))


def paragraphs(excerpts: Sequence[Excerpt], cite: Cite) -> str:
    return "\n\n".join(
        f"{_as_list(run) or sentences(run)} {cite(run[0].source)}{_code_of(run)}" for run in _runs(excerpts)
    )


def _code_of(excerpts: Sequence[Excerpt]) -> str:
    return "".join(f"\n\n{excerpt.code}" for excerpt in excerpts if excerpt.code)


def run_together(excerpts: Sequence[Excerpt], cite: Cite) -> str:
    """As one paragraph, with a mark wherever the source changes."""
    pieces = []
    for source, cited in groupby(excerpts, key=lambda excerpt: excerpt.source):
        pieces += [sentences(run) for run in _runs(list(cited))]
        pieces.append(cite(source))
    return " ".join(pieces) + _code_of(excerpts)


def _runs(excerpts: Sequence[Excerpt]) -> list[list[Excerpt]]:
    """Those of one passage, or the jottings under one heading. Prose after a list starts afresh."""
    runs: list[list[Excerpt]] = []
    for before, excerpt in zip([None, *excerpts], excerpts, strict=False):
        if before and _belong_together(before, excerpt):
            runs[-1].append(excerpt)
        else:
            runs.append([excerpt])
    return runs


def _belong_together(before: Excerpt, excerpt: Excerpt) -> bool:
    if before.code:
        return False
    if before.is_jotting and excerpt.is_jotting:
        return (before.source, before.passage.heading) == (excerpt.source, excerpt.passage.heading)
    leaves_a_list = before.is_item and not excerpt.is_item and excerpt.number != before.number + 1
    return before.passage == excerpt.passage and not leaves_a_list


def _as_list(run: Sequence[Excerpt]) -> str:
    """Points such as "signed in 1215" are not sentences, and need the heading that they stood under."""
    first = run[0]
    explains_itself = any(sign in first.text for sign in (": ", " = "))
    if not all(excerpt.is_jotting for excerpt in run) or (
        len(run) == 1 and (explains_itself or not first.passage.heading)
    ):
        return ""
    if first.is_item:
        opening = [f"{first.passage.heading}:"] if first.passage.heading else []
    elif explains_itself:
        opening, run = [_finished(first.text)], run[1:]
    elif len(run) > 1:
        opening = [f"{first.passage.heading or first.passage.title}:"]
    else:
        return ""
    return "\n".join([*opening, *(f"- {excerpt.text}" for excerpt in run)])


def sentences(run: Sequence[Excerpt], after: Excerpt | None = None) -> str:
    """Excerpts as running text. `after` is the one that they will follow."""
    pieces = []
    in_list = False
    for before, excerpt in zip([after, *run], run, strict=False):
        follows_on = before is not None and (before.passage, before.number + 1) == excerpt[:2]
        text = excerpt.text if follows_on else _standing_alone(excerpt)
        in_list = in_list or (before is not None and _opens_a_list(before))
        pieces.append(f"\n- {text}" if in_list and excerpt.is_item else f" {_finished(text)}")
    return "".join(pieces).lstrip(" ")


def _standing_alone(excerpt: Excerpt) -> str:
    return _with_subject(excerpt) or unlinked(excerpt.text)


def _with_subject(excerpt: Excerpt) -> str | None:
    """After "Osmosis is ...", "It needs no energy" becomes "Osmosis needs no energy". None if in doubt."""
    before = excerpt.previous
    if before and (pointed := _POINTING.match(excerpt.text)) and key_of(pointed[1]) in before.keys:
        return f"The {excerpt.text[pointed.start(1) :]}"
    subject = _SUBJECT.match(before.text) if before and not before.leans else None
    if subject and excerpt.text.startswith(_PRONOUNS[subject[2]]):
        names = f"{excerpt.passage.title} {excerpt.passage.heading}".lower()
        if subject[1].lower().removeprefix("the ").strip() in names:
            return subject[1] + excerpt.text.partition(" ")[2]
    return None


def _finished(text: str) -> str:
    """Notes are often jotted down without a capital or a full stop."""
    first = text.partition(" ")[0].rstrip(",:;")
    if first.islower() and first.isascii() and not _NAME_IN_CODE.search(first):
        text = capitalized(text)
    return text if text.rstrip("\"'”’)")[-1:] in ".!?:…。" else f"{text.rstrip(',;')}."
