import pytest

from agents.checks.own import own_checks
from agents.replies.omissions import omission
from agents.task import Task

FIRST = "The ferry leaves the north pier at seven, and tickets are sold on board."
DRAFT = f"""{FIRST}

Bicycles travel free, though cars must be booked a week ahead during summer.

Storms close the crossing about twelve days each winter, when a bus takes the long road.

Dogs stay on the lower deck, where the crew puts out water and blankets."""


@pytest.mark.parametrize(
    "note",
    [
        "[The rest of the document remains unchanged]",
        "(other sections as before)",
        "The rest is unchanged.",
        "The remaining paragraphs stay the same.",
        "*Unchanged.*",
        "[Same as original]",
        "No changes needed.",
        "...",
        "[…]",
        "# ... existing code ...",
        "// rest of the file",
        "<!-- rest of the content -->",
        "*[Sections 2 to 4 omitted]*",
    ],
)
def test_a_note_in_place_of_text_is_named_even_if_shortening_was_asked_for(note):
    assert note in omission(f"{FIRST}\n\n{note}", DRAFT, Task("Shorten this"))
    assert not omission(f"{DRAFT}\n\n{note}", f"{note}\n\n{DRAFT}", Task(""))


@pytest.mark.parametrize(
    "sentence",
    [
        "The rest of the crew stays the same all year.",
        "Fares are unchanged.",
        "Wait... it is late.",
        "(See above.)",
    ],
)
def test_ordinary_sentences_are_no_such_note(sentence):
    assert not omission(f"{DRAFT}\n\n{sentence}", DRAFT, Task(""))


def test_most_of_the_text_may_go_only_when_that_was_asked_for():
    assert "57 words became 14" in omission(FIRST, DRAFT, Task("Fix the grammar"))
    assert omission(FIRST, DRAFT, Task("", own_checks(max_words=500)))
    assert not omission(FIRST, DRAFT, Task("", own_checks(max_words=20)))
    assert not omission(FIRST, DRAFT, Task("Summarise this"))


def test_a_section_of_a_persons_text_may_be_renamed_or_reworded_but_not_dropped():
    start = DRAFT.rpartition("\n\n")[0]
    draft = DRAFT.replace("Dogs", "## Pets\n\nDogs")

    def objection(revision, prompt=""):
        task = Task(prompt)
        task.users_draft = draft
        return omission(revision, draft, task)

    assert 'drops the section "Pets"' in objection(start)
    assert 'drops the section "Pets"' in objection(f"{start}\n\n## Pets")
    assert not objection(start, "Make it shorter")
    assert not objection(f"{start}\n\n## Animals\n\nDogs ride on the lower deck.")


def test_a_revision_may_not_break_off():
    assert "breaks off" in omission(DRAFT.removesuffix(" and blankets."), DRAFT, Task(""))
    assert not omission(DRAFT.replace(" and blankets", ""), DRAFT, Task(""))


@pytest.mark.parametrize(
    ("reply", "is_talk"),
    [
        ("The text looks good. No changes are needed.", True),
        ("Could you please provide the text?", True),
        ("I went to the shop, and I hope to go again.", False),
        ("Je suis allé au magasin.", False),
    ],
)
def test_talk_about_a_short_text_does_not_replace_it(reply, is_talk):
    task = Task("")
    task.users_draft = "Me has goed to the shop."
    assert ("talks about" in omission(reply, task.users_draft, task)) == is_talk


def test_repetition_may_go_and_a_short_text_may_shrink():
    assert not omission(DRAFT, "\n\n".join([DRAFT] * 3), Task(""))
    assert not omission(
        "We agree.", "At this point in time we are all basically in full agreement.", Task("")
    )
