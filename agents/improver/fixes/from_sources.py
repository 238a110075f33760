"""Fixes that deepen an answer. They add nothing but cited sentences from the sources, and headings."""

from __future__ import annotations

from collections.abc import Sequence

from agents.generator.composing import run_together
from agents.generator.retrieval.answers import in_context
from agents.generator.retrieval.excerpts import ROLES, Excerpt, Role
from agents.generator.shapes import permitted, shape_of
from agents.improver.fix import Fix, Workbench
from agents.improver.fixes import side_by_side
from agents.improver.fixes.outline import Insertion, Outline, Scope, scope_of
from utils.text.edits import Edit, apply_edits
from utils.text.words import count_words, words

WORDS_THAT_NEED_HEADINGS, SECTIONS_THAT_NEED_HEADINGS = 120, 3
SENTENCES_A_ROUND = 6  # from one section of a note
ESSENTIAL_SENTENCES = 3
LONG_WORD = 10  # letters

_STEPS = ("First,", "Second,", "Third,", "Next,", "Finally,")
_WHAT_IT_ADDS: dict[Role, str] = {
    "lead": "Adds the key facts",
    "simple": "Puts it in simple terms",
    "cause": "Explains the causes",
    "mechanism": "Explains how it comes about",
    "detail": "Adds detail",
    "example": "Adds an example",
    "importance": "Says why it matters",
    "mistake": "Warns of a common mistake",
}


def cover_parts(bench: Workbench) -> list[Edit]:
    scope = _open_scope(bench)
    return _add(bench, scope, _missed_parts(scope), "cover-parts") if scope else []


def make_concrete(bench: Workbench) -> list[Edit]:
    """An example and a beginner's comparison are of use only once the parts are answered."""
    scope = _open_scope(bench)
    if not scope or permitted(_missed_parts(scope), bench.task.checks):
        return []
    return _add(bench, scope, _particulars(scope), "make-concrete")


def add_depth(bench: Workbench) -> list[Edit]:
    """What was not asked for comes last."""
    scope = _open_scope(bench)
    if not scope or permitted(_missed_parts(scope) + _particulars(scope), bench.task.checks):
        return []
    return _add(bench, scope, _depth(scope), "add-depth")


def add_headings(bench: Workbench) -> list[Edit]:
    scope = _open_scope(bench)
    edits = _headings(scope.outline) if scope and _needs_headings(bench, scope) else []
    return edits if edits and _is_within_limits(bench, edits) else []


def add_example(bench: Workbench) -> list[Edit]:
    """Just that, whatever else the answer lacks."""
    scope = _scope(bench)
    return _add(bench, scope, _unsaid(scope, ("example",)), "make-concrete") if scope else []


def add_more(bench: Workbench) -> list[Edit]:
    """What the sources have left to say, whatever the score."""
    scope = _scope(bench)
    if not scope:
        return []
    return _add(bench, scope, _missed_parts(scope) or _depth(scope) or _particulars(scope), "add-depth")


def in_brief(bench: Workbench) -> list[Edit]:
    """One paragraph of the sentences that open the main sections."""
    scope = _open_scope(bench) if bench.draft.origin == "sources" else None
    homes = scope.outline.homes if scope else {}
    openings: dict[tuple[str, Role], Excerpt] = {}
    for excerpt in sorted(homes, key=lambda excerpt: homes[excerpt].start):
        if not openings or excerpt.role not in ("simple", "example", "mistake"):
            openings.setdefault((excerpt.passage.location, excerpt.role), excerpt)
    if not openings or any(excerpt.is_jotting or excerpt.leans for excerpt in openings.values()):
        return []
    text = run_together(list(openings.values()), bench.cite)
    return [Edit(0, len(bench.draft.text), text, "in-brief", "Keeps the main point of each section.")]


def explains_a_topic(bench: Workbench) -> bool:
    return bench.draft.origin == "sources" and _scope(bench) is not None


def _scope(bench: Workbench) -> Scope | None:
    library, draft = bench.task.library, bench.draft
    if library is None or draft.origin not in ("sources", "user"):
        return None
    return scope_of(bench.task.prompt, draft.text, draft.origin == "user", library)


def _open_scope(bench: Workbench) -> Scope | None:
    """Further sections would spoil a list, a paragraph or a brief answer."""
    return _scope(bench) if bench.draft.origin == "user" or shape_of(bench.task) == "free" else None


def _missed_parts(scope: Scope) -> list[Excerpt]:
    if scope.is_comparison:
        return _unsaid(scope, () if scope.audience == "child" else ("cause", "mechanism"))
    missed = [section for section in scope.asked if section and scope.outline.lacks(section)]
    if scope.audience == "child":
        return _easy(scope, [section[0] for section in missed])
    roles = {section[0].role for section in missed}
    essentials = [excerpt for section in missed for excerpt in _essentials(section, roles)]
    return scope.outline.unsaid(in_context(essentials))


def _essentials(section: list[Excerpt], missed: set[Role]) -> list[Excerpt]:
    """Enough to answer the part, so that a round stays short. A run of steps is never cut."""
    role = section[0].role
    if (role == "importance" and len(missed) > 1) or (role == "mechanism" and "cause" in missed):
        return section[:1]
    steps = [count for count, e in enumerate(section, 1) if e.is_item or e.text.startswith(_STEPS)]
    return section[: max([ESSENTIAL_SENTENCES, *steps])]


def _particulars(scope: Scope) -> list[Excerpt]:
    if scope.audience == "child":
        examples = _unsaid(scope, ("example",))
        return examples if _easy(scope, examples) == examples else []
    steps = [e for section in scope.asked for e in section if e.role in ("cause", "mechanism", "detail")]
    roles: tuple[Role, ...] = ("simple", "example") if scope.audience == "beginner" else ("example",)
    return ([] if scope.is_comparison else scope.outline.unsaid(steps)) + _unsaid(scope, roles)


def _depth(scope: Scope) -> list[Excerpt]:
    """Nothing that belongs before the opening: a definition after the causes would read backwards."""
    if scope.audience == "child":
        return _easy(scope, [e for topic in scope.outline.topics for e in topic.having("importance")[:1]])
    if len(scope.outline.topics) > 1:
        return _unsaid(scope, ("simple", "importance") if scope.is_comparison else ("lead", "importance"))
    opening = min((ROLES.index(excerpt.role) for excerpt in scope.outline.homes), default=0)
    return _unsaid(scope, [role for role in ROLES[opening:] if role != "example"])


def _unsaid(scope: Scope, roles: Sequence[Role]) -> list[Excerpt]:
    outline = scope.outline
    if scope.is_comparison:
        return side_by_side.aspects(outline, roles)
    sections = (outline.unsaid(topic.having(role)) for topic in outline.topics for role in roles)
    return [excerpt for section in sections for excerpt in section[:SENTENCES_A_ROUND]]


def _easy(scope: Scope, excerpts: Sequence[Excerpt]) -> list[Excerpt]:
    """For a child: no figures, and hardly a long word but the topic's own name."""
    names = {word for topic in scope.outline.topics for word in words(topic.title)}
    return [
        excerpt
        for excerpt in scope.outline.unsaid(excerpts)
        if not any(map(str.isdigit, excerpt.text))
        and sum(len(word) >= LONG_WORD for word in set(words(excerpt.text)) - names) <= 1
    ]


def _add(bench: Workbench, scope: Scope, excerpts: Sequence[Excerpt], rule: str) -> list[Edit]:
    """As many of the excerpts as the limits on length leave room for."""
    excerpts = permitted(excerpts, bench.task.checks)
    for count in range(len(excerpts), 0, -1):
        added = excerpts[:count]
        if (added[-1].text.endswith(":") and not added[-1].code) or (
            count < len(excerpts) and excerpts[count].role == added[-1].role == "mistake"
        ):
            continue  # a mistake is never left without its correction
        cited = list(bench.sources)
        is_headed = _needs_headings(bench, scope, added)
        edits = _insertions(bench, scope, added, rule, is_headed)
        edits += _headings(scope.outline) if is_headed else []
        if _is_within_limits(bench, edits):
            return edits
        bench.sources[:] = cited
    return []


def _is_within_limits(bench: Workbench, edits: list[Edit]) -> bool:
    text = apply_edits(bench.draft.text, edits)
    return all(check.run(text).passed for check in bench.task.checks if check.shortens)


def _insertions(
    bench: Workbench, scope: Scope, excerpts: Sequence[Excerpt], rule: str, is_headed: bool
) -> list[Edit]:
    outline, insertions = scope.outline, list[Insertion]()
    is_too_short_for_a_paragraph = len(excerpts) == 1 and not is_headed
    if bench.draft.origin == "user":
        insertions += outline.additions(excerpts, bench.cite)
    elif scope.is_comparison:
        insertions += side_by_side.insertions(outline, excerpts, bench.cite)
    elif is_too_short_for_a_paragraph and (continuation := outline.continuation(excerpts, bench.cite)):
        insertions.append(continuation)
    elif scope.audience == "child":
        end = bench.document.blocks[-1].end
        insertions.append(Insertion(end, f"\n\n{run_together(excerpts, bench.cite)}", list(excerpts)))
    else:
        insertions += outline.insertions(excerpts, bench.cite, is_headed)
    newline = bench.document.newline
    return [
        Edit(at, at, text.replace("\n", newline), rule, _reason(added[0])) for at, text, added in insertions
    ]


def _reason(excerpt: Excerpt) -> str:
    return f'{_WHAT_IT_ADDS[excerpt.role]}, from "{excerpt.passage.title}".'


def _needs_headings(bench: Workbench, scope: Scope, added: Sequence[Excerpt] = ()) -> bool:
    """A comparison brings its own, and a child's answer is read aloud."""
    if bench.draft.origin != "sources" or scope.is_comparison or scope.audience == "child":
        return False
    if any("paragraph" in check.name for check in bench.task.checks):
        return False
    length = count_words(" ".join([bench.draft.text, *(excerpt.text for excerpt in added)]))
    sections = {(excerpt.source, excerpt.role) for excerpt in (*scope.outline.homes, *added)}
    return length >= WORDS_THAT_NEED_HEADINGS and len(sections) >= SECTIONS_THAT_NEED_HEADINGS


def _headings(outline: Outline) -> list[Edit]:
    """Each replaces the first letter of its paragraph, so it is made once even if proposed twice."""
    text, reason = outline.document.text, "A heading helps the reader through a long answer."
    return [
        Edit(block.start, block.start + 1, f"## {title}\n\n{text[block.start]}", "add-headings", reason)
        for block, title in outline.missing_headings()
    ]


FIXES = (
    Fix("cover-parts", "completeness", cover_parts),
    Fix("make-concrete", "specificity", make_concrete),
    Fix("add-depth", "completeness", add_depth),
    Fix("add-headings", "logic", add_headings),
)
