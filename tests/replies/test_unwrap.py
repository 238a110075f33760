"""What surrounds a model's text comes off. What was asked for, or was in the draft, stays."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents.checks.own import own_checks
from agents.replies.unwrap import unwrap
from agents.task import Task

DRAFT = "# Bees\n\nBees is insects that lives in hives.\n\nA hive hold about 50,000 workers in summer."
REVISED = "# Bees\n\nBees are insects that live in hives.\n\nA hive holds about 50,000 workers in summer."
CODE, FIXED = "def half(n):\n    return n / 3", "def half(n):\n    return n / 2"

OPENINGS = [
    "",
    "Sure! Here's a cleaner take on it:\n\n",
    "Certainly, here is the improved version of your essay.\n\n---\n\n",
    "**Revised text:**\n",
    "I've revised the draft to mend the grammar.\n\n",
    "You're right. I apologize for the confusion. Below is the corrected draft:\n\n",
    "Okay, let me sort out those issues.\n\n",
    "Voici le texte corrigé :\n\n",
]
WRAPPINGS = ["{}", "```markdown\n{}\n```", "~~~\n{}\n~~~", "<conversation>\n{}\n</conversation>", "<draft>{}"]
ENDINGS = [
    "",
    "\n\nI hope this helps! Let me know if you need more.",
    "\n\n---\n\nWould you like me to make it shorter?",
    "\n\n**Changes made:**\n- Mended the verbs\n\n- Kept the figure\n\nFeel free to ask for more.",
    "\n\nNote: I fixed the grammar and left the rest alone.",
    "\n\nThis version is more concise, with no filler.",
    "\n\nExplanation:\n1. Mended the verbs.",
]


def test_every_mix_of_layers_comes_off_a_revision():
    for opening, wrapping, ending in product(OPENINGS, WRAPPINGS, ENDINGS):
        reply = opening + wrapping.format(REVISED) + ending
        assert unwrap(reply, Task(""), DRAFT) == REVISED, reply


@pytest.mark.parametrize(
    ("prompt", "draft", "reply", "text"),
    [
        ("Why is ice slippery?", "", "Great question! A film of water.", "A film of water."),
        ("Write a haiku", "", "Here is a haiku about rain:\n\nRain on the tin roof", "Rain on the tin roof"),
        ("Reply in JSON", "", '```json\n{"a": 1}\n```', '{"a": 1}'),
        ("List gases", "", "Sure, here are two: neon and argon.", "Here are two: neon and argon."),
        ("Name a gas", "", "<answer>Neon</answer>", "Neon"),
        ("Write an email", "", "Hi Jo,\n\nYes.\n\nLet me know if you want another tone.", "Hi Jo,\n\nYes."),
        ("", "It rain.", "It rains. Let me know if you need more.", "It rains."),
        ("", "It rain.", "It rains.\n```", "It rains."),
        ("", "It rain.", "<content>It rains.</content>", "It rains."),
        ("", "It rain.", '<draft version="2">\nIt rains.\n</draft>', "It rains."),
        ("Fix it", "It rain.", "<request>\nFix it\n</request>\n\n<draft>\nIt rains.\n</draft>", "It rains."),
        ("", "It rain.", "> It rains.", "It rains."),
        ("", "It rain.", '```json\n{"old": "It rain.", "new": "It rains.", "n": 1}\n```', "It rains."),
        ("Put it in JSON", "It rain.", '{"text": "It rains."}', '{"text": "It rains."}'),
        ("", "> It rain.", "> It rains.", "> It rains."),
        ("", DRAFT, f"--- BEGIN REVISED TEXT ---\n{REVISED}\n--- END REVISED TEXT ---", REVISED),
        ("", DRAFT, f"{REVISED}\nI removed the filler.", REVISED),
        ("", "He go home.", 'Here is the corrected sentence: "He goes home."', "He goes home."),
        ("", CODE, f"It divides wrongly.\n\n```python\n{FIXED}\n```\n\nNow it halves n.", FIXED),
        ("", CODE, f"Old:\n```\n{CODE}\n```\nNew:\n```\n{FIXED}\n```\nUse:\n```\nhalf(4)\n```", FIXED),
        ("", CODE, f"```python\r\n{FIXED}", FIXED),
        ("", "Run:\n\n```\nls\n```", "```markdown\nType:\n\n```\nls\n```\n```", "Type:\n\n```\nls\n```"),
        (
            "",
            "Rent is due.\n\nLet me know when you paid.",
            "Rent is due.\n\nLet me know once it is paid.\n\nLet me know if you'd like other changes.",
            "Rent is due.\n\nLet me know once it is paid.",
        ),
    ],
)
def test_the_text_is_found(prompt, draft, reply, text):
    assert unwrap(reply, Task(prompt), draft) == text


def test_sentences_come_off_code_that_has_no_fence():
    code = f"Half = float\n\n{FIXED}\n\nprint(half(4))"
    reply = f"The divisor was wrong:\n\n{code}\n\nThe code is correct. It returns `n / 2`."
    assert unwrap(reply, Task(""), CODE, code=True) == code


def test_a_first_draft_is_cut_down_to_its_code_only_when_code_is_wanted():
    reply = f"Divide by two.\n\n```python\n{FIXED}\n```\n\nFor example:\n\n```\nhalf(4)\n```"
    assert unwrap(reply, Task("Halve a number"), code=True) == FIXED
    assert unwrap(reply, Task("Halve a number")) == reply


@pytest.mark.parametrize(
    ("prompt", "draft", "reply"),
    [
        ("Is ice lighter than water?", "", "Absolutely. It floats."),
        ("Translate 'bien sûr'", "", "Of course!"),
        ("Why did Rome fall?", "", "Here are three causes:\n\n- Debt\n- Plague\n- War"),
        ("Start your answer with a cheer", "", "Sure! Neon is a gas."),
        ("End with an offer of help", "", "Neon is a gas.\n\nLet me know if you need more."),
        ("Write a message to my team", "", "We ship on Friday.\n\nLet me know if you have questions."),
        ("Show it in a code block", "", "```sh\nls\n```"),
        ("Put it between <answer> and </answer>", "", "<answer>Neon</answer>"),
        ("Answer in XML", "", "<response>\n<gas>Neon</gas>\n</response>"),
        ("Give me a slogan", "", '"Just add water"'),
        ("Fix it and list your changes", "He go.", "He goes.\n\nChanges made:\n- The verb"),
        ("", "Here is the agenda for monday:\n\n- Budget", "Here is the agenda for Monday:\n\n- Budget"),
        ("", "Rent is due. Let me know when u paid.", "Rent is due.\n\nLet me know once you have paid."),
        ("", "Bees live in hives.", "Bees live in hives.\n\nThe colony changes with the seasons."),
        ("", "Bees live in hives.", "Honey has a long history.\n\nBees live in hives."),
        ("", "I keep bees, let me say.", "I keep bees.\n\nLet me add that I sell honey."),
        ("", "Version 2\n\nChanges:\n- faster", "Version 2\n\nChanges:\n- It is faster"),
        ("", f"```python\n{CODE}\n```", f"```python\n{FIXED}\n```"),
        ("", "List the files with ls.", "List the files with this command:\n\n```\nls\n```"),
        ("", f"Save this file.\n\n{CODE}", f"Save this file.\n\n```python\n{CODE}\n```"),
        ("", "<output>\nsix\n</output>", "<output>\n6\n</output>"),
        ("", '"We was there."', '"We were there."'),
        ("", "---\ntitle: a\n---\n\nText", "---\ntitle: A\n---\n\nText."),
    ],
)
def test_what_was_asked_for_or_already_there_stays(prompt, draft, reply):
    assert unwrap(reply, Task(prompt), draft) == reply


def test_a_required_phrase_stays():
    reply = "Neon is a gas.\n\nIs there anything else I can do?"
    assert (
        unwrap(reply, Task("Name a gas", own_checks(require=["Is there anything else I can do?"]))) == reply
    )
    assert unwrap(reply, Task("Name a gas")) == "Neon is a gas."


PIECES = st.sampled_from([*OPENINGS, *ENDINGS, "```\n", "\n```python\n", "<draft>", '"', "\n", DRAFT, CODE])


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(PIECES, max_size=6).map("".join).map(str.strip))
def test_a_draft_that_comes_back_as_it_was_loses_nothing(draft):
    assert unwrap(draft, Task(""), draft) == draft
