"""In the model-written files of documents/, a wordy phrase stands at each KEEP and each EDIT."""

import random
from itertools import pairwise
from pathlib import Path

import pytest

from agents.checks.commas import without_commas
from agents.style.issues import find_issues
from self_improve import LoopController
from utils.text.document import Document
from utils.text.edits import Edit, apply_edits

FOLDER = Path(__file__).with_name("documents")
SYNTAXES = {
    "guide.rst": "reStructuredText",
    "guide.adoc": "AsciiDoc",
    "guide.org": "Org",
    "paper.tex": "LaTeX",
    "page.html": "HTML",
    "post.md": "Markdown",
}
WARNING = "Children under six must not take this syrup."
EFFECTS = "Side effects include drowsiness and a dry mouth."
LONG = " ".join(f"Hive {n} gave {n + 7} jars of clover honey in week {n + 1}." for n in range(20))


def improved(text):
    return LoopController(quality_threshold=10).run(draft=text).final_response


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("name", SYNTAXES)
def test_the_prose_is_edited_and_all_else_stays_byte_for_byte(name, newline):
    marked = (FOLDER / name).read_text(encoding="utf-8").replace("KEEP", "prior to").replace("\n", newline)
    text = marked.replace("EDIT", "prior to")
    assert Document(text).syntax.name == SYNTAXES[name]
    assert improved(text) == marked.replace("EDIT", "before")


@pytest.mark.parametrize(
    "kept",
    [
        "Run this::\n\n  queue add asap",
        ".. code:: sh\n\n  queue add asap",
        "Steps prior to release\n======================",
        "Steps prior to release\n~~~~~~~~~~~~~~~~~~~~~~\n\nRun the tests.",
        "She wrote:\n\n   We came in order to win.",
        "  queue add asap",
        "Write cards like these:\n\n\t* Card\n\tIt rains.\n\n\t* Card\n\tWe came in order to win.",
        ": queue add asap",
        "Run \\lstinline{queue add asap} first.",
        "----\nqueue add asap\n----",
        "#+begin_example\nqueue add asap\n#+end_example",
        "\\begin{verbatim}\nqueue add asap\n\\end{verbatim}",
        "{% raw %}\nqueue add asap\n{% endraw %}",
        "- Fix the log (occured -> occurred)",
        "- Fix a typo: recieve",
    ],
)
def test_one_sign_of_markup_or_of_a_mention_is_enough(kept):
    assert improved(f"We utilize queues.\n\n{kept}\n") == f"We use queues.\n\n{kept}\n"


@pytest.mark.parametrize("name", SYNTAXES)
def test_any_jumble_of_markup_is_read_into_ordered_blocks_that_lose_nothing(name):
    pick, lines = random.Random(0), (FOLDER / name).read_text(encoding="utf-8").splitlines(keepends=True)
    for _ in range(300):
        text = "".join(line[: pick.choice([None, None, 9])] for line in pick.choices(lines, k=12))
        document = Document(text)
        for parts in (document.blocks, document.sentences, document.verbatim):
            assert all(part.start < part.end for part in parts), text
            assert all(first.end <= second.start for first, second in pairwise(parts)), text
        assert not apply_edits(text, [Edit(b.start, b.end, "", "") for b in document.blocks]).strip(), text
        assert len(document.editable) == len(text)


@pytest.mark.parametrize("repeated", [WARNING, EFFECTS])
@pytest.mark.parametrize(
    "layout",
    [
        "## Day\n\n{0} {2}\n\n## Night\n\n{1} {2}",
        "{0} {2}\n\n{1} {2}",
        "{0}\n\n{2}\n\n{1}\n\n{2}",
        "- {0} {2}\n- {1} {2}",
        "{0} {2}\n{1} {2}",
        "Day: {0} {2} Night: {1} {2}",
        "**Day.** {0} {2} **Night.** {1} {2}",
        "day\n  {0}\n  {2}\nnight\n  {1}\n  {2}",
        "day::\n{2}\n\nnight::\n{2}",
        "<p>{0} {2}</p><p>{1} {2}</p>",
    ],
)
def test_a_sentence_said_of_another_thing_stays(layout, repeated):
    text = layout.format("One syrup treats a dry cough.", "Another treats a chesty cough.", repeated)
    assert improved(text) == text


def test_a_repeat_within_a_paragraph_goes_unless_it_points_at_what_was_named_last():
    assert improved(f"{EFFECTS} Sleep helps most coughs. {EFFECTS}") == f"{EFFECTS} Sleep helps most coughs."
    text = f"Dayquell treats a dry cough. {WARNING} Nightquell treats a chesty cough. {WARNING}"
    assert improved(text) == text


@pytest.mark.parametrize(
    "layout",
    [
        "Harvest: {}",
        "**Harvest.** {}",
        "(b) {}",
        "Harvest\n  {}",
        "The keeper reported:\n\n{}",
        "= Bees\n\n[NOTE]\n{}",
        "\\section{{Bees}}\n\\begin{{itemize}}\n\\item {}\n\\end{{itemize}}",
        "\\section{{Bees}}\n\nBees work.\\footnote{{{}}}",
        "<p>\n\n{}\n\n</p>",
    ],
)
def test_no_paragraph_is_split_away_from_what_holds_it(layout):
    assert improved(layout.format(LONG)) == layout.format(LONG)


@pytest.mark.parametrize("heading", ["# Bees\n\n", "Bees\n====\n\n", "= Bees\n\n", "\\section{Bees}\n"])
def test_a_long_paragraph_under_a_heading_is_split(heading):
    assert "\n\nHive" in improved(heading + LONG).removeprefix(heading)


@pytest.mark.parametrize(
    "text",
    [
        "The drone has the ability to hover and a spare battery.",
        "The drone has the ability to hover, two cameras and lights.",
        "This makes use of printers in several distant branch offices convenient for the staff.",
        "We made use of the hall and of the gym.",
        "They provided assistance to farmers and loans to shops.",
        "This is due to a large number of patients with gout and a small number with flu.",
        "Wash prior to lunch and to dinner.",
        "Part of the reason is due to the fact that bees rest.",
    ],
)
def test_a_phrase_stays_if_the_rest_of_its_sentence_hangs_on_it(text):
    assert improved(text) == text


def test_a_phrase_goes_if_the_rest_of_its_sentence_fits_the_new_one():
    assert improved("It has the ability to hover and return home.") == "It can hover and return home."
    assert improved("We make use of old printers and scanners.") == "We use old printers and scanners."


@pytest.mark.parametrize(
    "text",
    [
        "The plan, which was drawn up in May, works well for most of us.",
        "My older brother, who lives in Leeds, is a vet in town.",
        "In May, the old bridge, which was built of oak, fell into the river.",
        "Our school, like many others in town, still starts too early.",
    ],
)
def test_a_pair_of_commas_becomes_a_pair_of_dashes(text):
    assert apply_edits(text, without_commas(Document(text))) == text.replace("May, the", "May the").replace(
        ",", " –"
    )


@pytest.mark.parametrize(
    "sentence",
    [
        "Pass the output to eval or to sshd.",
        "The lookups use scrypt, and small images are inlined.",
        "Always sign the upload with debsign.",
        "The rule starts a oneshot service.",
        "You can change the look an feel of the page.",
        "We dropped it since is is not used any more.",
        "Edit the todo list, using ; to part its lines.",
        "This is known as SMTP interruptus.",
        "Windows is unable to shrink the file.",
        "Two tools exist. curses draws the screen.",
    ],
)
def test_the_words_of_a_manual_are_not_corrected(sentence):
    text = f"Run `make` first. {sentence}"
    assert improved(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "Copyright 2021 npm and others. See https://example.org for the terms.",
        "Ports\n-----\n\nThe ports to hppa and ia64 lack a uint.",
        f"{LONG[:308]} The counts were made by joost.",
    ],
)
def test_a_guess_at_a_word_needs_a_careless_text(text):
    assert improved(text) == text


def test_a_plain_slip_in_a_manual_is_mended():
    text = "Run `make` to recieve teh files, which dont need an independant check."
    assert improved(text) == "Run `make` to receive the files, which don't need an independent check."


def test_grammar_is_mended_in_a_careless_text_and_only_pointed_out_in_a_careful_one():
    mistake = "They was late."
    assert improved(mistake) == "They were late."
    (issue,) = [each for each in find_issues(Document(f"{LONG}\n\n{LONG} {mistake}")) if each.suggestions]
    assert (issue.suggestions, issue.is_sure) == (("were",), False)


@pytest.mark.parametrize(
    "pair",
    [
        "Why did hive {0} fail? Mites reached it in week {0}.",
        "Mites reached hive {0} in spring. Therefore hive {0} gave less.",
    ],
)
def test_no_split_parts_an_answer_or_a_consequence_from_what_leads_to_it(pair):
    paragraphs = improved(" ".join(map(pair.format, range(30)))).split("\n\n")
    assert len(paragraphs) > 1 and all(paragraph.startswith(pair[:9]) for paragraph in paragraphs)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_licence_keeps_its_wording_and_the_text_around_it_does_not(newline):
    licence = (
        "Prior to any sale, you must accept this License.\n\nIt covers each and every part.\n\n"
        "The work comes with NO WARRANTY.\n\nAsk the Licensor in order to sell it."
    )
    text = f"We {{0}} queues.\n\n{licence}\n\nThey {{0}} stacks.".replace("\n", newline)
    assert improved(text.format("utilize")) == text.format("use")


def test_a_lone_vague_sentence_is_cut_from_a_short_text_but_not_from_a_long_one():
    vague = "There are many important factors to consider."
    facts = [f"Hive {n} gave {n + 7} jars of clover honey in week {n + 1}." for n in range(40)]
    assert vague not in improved(" ".join([*facts[:3], vague]))
    assert vague in improved("\n\n".join(facts) + f" {vague}")
