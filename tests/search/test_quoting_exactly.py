"""A source is quoted as its reader sees it, whatever its format and layout."""

import pytest

from core.loop_controller import LoopController
from tests.support.files import saved
from tests.support.word import RAISED, document, paragraph, run
from utils.search.library import Library
from utils.search.markup import plain_prose


def texts(name, content):
    return [passage.text for passage in Library([saved(name, content)]).notes[0].passages]


def answer(question, name, content):
    return LoopController(sources=[saved(name, content)]).run(question).final_response


@pytest.mark.parametrize(
    ("source", "prose"),
    [
        ("Call __getattr__ on __Every__ *miss*.", "Call __getattr__ on Every miss."),
        ("Use **max_size** or \\*all\\*, as in 2*3*4.", "Use max_size or *all*, as in 2*3*4."),
        ("Copy *.txt and src/*, not `__a b__`.", "Copy *.txt and src/*, not `__a b__`."),
        ("It holds 10<sup>6</sup> in H<sub>2</sub>O.", "It holds 10⁶ in H₂O."),
        ("It costs ~~50~~ 75, or <del>9</del>8<!-- ask Ann -->.", "It costs 75, or 8."),
        ("R&D re&shy;opens &lt;soon&gt; &copy2;", "R&D reopens <soon> &copy2;"),
        ("Read sys.argv[1] and argv[2].", "Read `sys.argv[1]` and `argv[2]`."),
        ("It lies in [0, 1] and returns [2, 3].[4]", "It lies in `[0, 1]` and returns `[2, 3]`."),
        ("Write `[a](b)` or `~~x~~`.", "Write `[a](b)` or `~~x~~`."),
        ("The mainte-\nnance is re\xad\nim\xadbursed.", "The maintenance is reimbursed."),
        ("A well-\nknown anti-\nNazi, 10-\n20 years on.", "A well-known anti-Nazi, 10-20 years on."),
        ("Both short-\nand long-term ﬁxes.", "Both short- and long-term fixes."),
    ],
)
def test_markup_goes_and_meaning_stays(source, prose):
    assert plain_prose(source) == prose


@pytest.mark.parametrize(
    ("page", "passages"),
    [
        ("<p>10<sup>-6</sup> m<sup><a href='#n'>1</a></sup> of CO<sub>2</sub>", ["10⁻⁶ m of CO₂"]),
        ("<p>10<span style='vertical-align: super'>6</span>", ["10⁶"]),
        ("<p>Pay <s>50</s>75<span style='text-decoration:line-through'>80</span>.", ["Pay 75."]),
        ("<p hidden>Key<p>Seen<div style='display: none'><div>a</div>b</div>", ["Seen"]),
        ("<p>Use <code>a[1] * b</code>.", ["Use `a[1] * b`."]),
        ("<p>Run:<pre>if a &lt; b:\n    go()</pre>", ["Run:\n\n```\nif a < b:\n    go()\n```"]),
        ("<dl><dt>Ion<dd>A charged atom<dt>Free?<dd>Yes.</dl>", ["Ion: A charged atom", "Q: Free? A: Yes."]),
        ("<details><summary>Open late?</summary><p>On Fridays.</details>", ["Q: Open late? A: On Fridays."]),
        ("<table><tr><th>Seats<td>12<tr><th>Floor<td>1</table>", ["- Seats: 12\n- Floor: 1"]),
        (
            "<table><tr><th rowspan=2>Room<th colspan=2>Seats<tr><th>Day<th>Night"
            "<tr><td rowspan=2>Oak<td>1<td>2<tr><td colspan=2>9</table>",
            ["- Room: Oak, Seats Day: 1, Seats Night: 2\n- Room: Oak, Seats Day: 9, Seats Night: 9"],
        ),
        ("<table><tr><td>Menu<td><h2>News</h2><p>One.<p>Two.</table>", ["Menu", "One.", "Two."]),
        ("<div>" * 5000 + "Deep.", ["Deep."]),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_web_page(page, passages):
    assert texts("a.html", page) == passages


@pytest.mark.parametrize(
    "faq",
    [
        "Q: Who pays for returns?\nA: The customer.\nQ: How long is the warranty?\nA: Two years.\n",
        "**Question 1:** How long is the warranty?\n\n**Answer:** Two years.\n\nQ2. Who?\n\nThe customer.",
        "- Q: How long is the warranty? A: Two years.\n- Q: Who pays for returns? A: The customer.",
        "## Q: How long is the warranty?\n\nTwo years.\n\n## Q: Who pays for returns?\n\nThe customer.",
        "# Help\n\n## How long is the warranty?\n\nTwo years.\n\n## Who pays for returns?\n\nThe customer.",
        "FAQ\n\nHow long is the warranty?\n\nTwo years.\n\nWho pays for returns?\n\nThe customer.",
        "How long is the warranty?\nTwo years.\n\nWho pays for returns?\nThe customer.",
    ],
)
def test_a_question_gets_the_answer_under_it(faq):
    given = answer("How long is the warranty?", "faq.md", faq)
    assert "Two years" in given and "customer" not in given


@pytest.mark.parametrize("mark", [" = ", ": ", " - ", " – ", "\t"])
def test_each_line_of_a_glossary_stands_alone(mark):
    glossary = (
        f"Key words\ndiffusion{mark}movement of particles from\nhigh to low\nosmosis{mark}flow of water\n"
    )
    given = answer("What is diffusion?", "a.txt", glossary)
    assert "from high to low" in given and "low osmosis" not in given.lower()


def test_wrapped_prose_with_a_colon_is_no_glossary():
    prose = "The rule is\nsimple: water moves to the\nsalty side, and\nsalt stays: it is too big\nto pass."
    assert texts("a.txt", prose) == [prose.replace("\n", " ")]


@pytest.mark.parametrize(
    ("name", "guide"),
    [
        ("a.md", "To install the tool, run:\n\n```sh\nmake  install __x__\n```\n"),
        ("a.md", "To install the tool, use the following command.\n\n~~~\nmake  install __x__\n~~~\n"),
        ("a.md", "# Tool\n\n## Install\n\n```\nmake  install __x__\n```\n"),
        ("a.txt", "To install the tool, run:\n\n    make  install __x__\n"),
        ("a.rst", "To install the tool, run::\n\n  make  install __x__\n"),
        (
            "a.rst",
            "To install the tool, run:\n\n.. code-block:: sh\n   :linenos:\n\n   make  install __x__\n",
        ),
        ("a.sh", "#!/bin/sh\n\n# Install the tool\nmake  install __x__\n"),
    ],
)
def test_a_sentence_that_introduces_code_brings_it_along(name, guide):
    assert "\nmake  install __x__\n```" in answer("How do I install the tool?", name, guide)


@pytest.mark.parametrize("lead_in", ["For the trip, pupils need:", "Pupils need the following for the trip."])
def test_a_sentence_that_introduces_a_list_brings_it_along(lead_in):
    given = answer("What do pupils need for the trip?", "a.md", f"{lead_in}\n\n- boots\n- a coat\n")
    assert "boots" in given.lower() and "coat" in given


@pytest.mark.parametrize(
    "section",
    [
        "## True or false?\n\n1. {}\n2. Cells divide.",
        "## Part B: Quick quiz\n\n### Round 1\n\n{}",
        "Decide whether each statement is true or false:\n\n- {}",
        "True or false?\n{}\nCells divide.",
        "- {} (T/F)",
        "True or false: {}",
        "What does it take?\na) {}\nb) Nothing.",
        "## Common misconceptions\n\n- {}",
        "Myths about osmosis:\n\n* {}",
        "Many pupils wrongly believe that:\n\n- {}",
        "**Myth:** {}\n**Fact:** It is passive.",
        "| Myth | Fact |\n|---|---|\n| {} | It is passive. |",
    ],
)
def test_a_quiz_item_or_a_misconception_is_not_a_fact(section):
    claim = "Osmosis needs energy."
    handout = f"# Osmosis\n\nWater moves.\n\n{section.format(claim)}\n\n## Roots\n\nRoots drink."
    passages = texts("a.md", handout)
    assert claim not in " ".join(passages) and {"Water moves.", "Roots drink."} <= set(passages)


@pytest.mark.parametrize(
    ("heading", "said"),
    [
        ("Greek myths", "Zeus rules the sky."),
        ("Quiz", "The quiz is on Friday."),
        ("Pub quiz rules", "Teams have four players."),
        ("Myth 1: bats are blind", "Bats see well."),
        ("Common mistakes", "Many think that bats are blind."),
        ("Flags", "The flag is true or false."),
    ],
)
def test_what_only_looks_like_one_is_kept(heading, said):
    assert texts("a.md", f"# Notes\n\n## {heading}\n\n{said}") == [said]


def test_restructured_text():
    page = """=====
Hives
=====

.. _top:

See :ref:`the guide <top>`, `bees <https://a.test>`_ and ``__len__``, for 10\\ :sup:`4` bees [#]_.

.. function:: swarm(size)

   Leave the hive.

=====  ====
Hive   Bees
=====  ====
North  900
=====  ====

Wax
---

+------+-------+
| Kind | Use   |
+======+=======+
| Soft | Lip   |
|      | balm  |
+------+-------+
"""
    assert texts("a.rst", page) == [
        "See the guide, bees and `__len__`, for 10⁴ bees.",
        "`swarm(size)`: Leave the hive.",
        "- Hive: North, Bees: 900",
        "- Kind: Soft, Use: Lip balm",
    ]
    assert Library(["a.rst"]).notes[0].title == "Hives"


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.py", 'def retry(job):\n    """Run a job again after a pause."""\n    job()\n'),
        ("b.py", 'def retry(job):\r\n    """Run a job again after a pause."""\n    job()\n\n'),
        ("a.js", "/**\n * Run a job again after a pause.\n */\nfunction retry(job) {\n  job();\n}\n"),
        ("a.go", "// Run a job again\n// after a pause.\nfunc retry(job Job) {\n\tjob()\n}\n"),
    ],
)
def test_source_code_is_quoted_by_its_comments(name, code):
    given = answer("What does retry do?", name, code)
    assert "Run a job again after a pause" in given and "retry(job" in given


def test_a_constant_is_quoted_but_not_a_key():
    assert texts("a.py", 'MAX_TRIES = 5\nAPI_KEY = "sk-0123456"\n') == [
        "- `MAX_TRIES = 5`",
        '- `API_KEY = "…"`',
    ]


def test_a_word_document_is_quoted_with_its_exponents_and_without_what_is_struck_or_hidden():
    unseen = run("50", "<w:strike/>"), run("9", "<w:vanish/>")
    handout = document(paragraph("Each flask holds ", *unseen, "75 × 10", run("6", RAISED), " cells."))
    assert "holds 75 × 10⁶ cells" in answer("How many cells does each flask hold?", "a.docx", handout)
