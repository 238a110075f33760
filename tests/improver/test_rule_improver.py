import random
import re
from pathlib import Path

import pytest

from agents.checks.own import own_checks
from agents.critique import Critique, Finding
from agents.draft import Attempt, Draft, Source
from agents.improver.fix import Fix
from agents.improver.rule_improver import RuleImprover
from agents.task import Task
from self_improve import CriticAgent, LoopController
from utils.text.edits import Edit, apply_edits

CRITIC = CriticAgent()
BEES = "Bees carry pollen between apple blossoms."
HIVES = "A hive holds 40,000 bees in June. Its workers visit clover, lime and heather. They fly for miles."
WASPS = "Wasps hunt caterpillars in the hedge."
EMPTY = "There are many important factors to consider."


def attempt(text, origin="user", task=None, sources=()):
    return Attempt(0, Draft(text, origin, sources), CRITIC.review(text, task or Task("")))


def revised(text):
    revisions = RuleImprover().revise(attempt(text), Task(""))
    return revisions[0].text if revisions else text


def appending(words, dimension):
    return Fix(words, dimension, lambda bench: [Edit(*[len(bench.draft.text)] * 2, f" {words}", words)])


def scored(text, findings=(), **scores):
    weights = dict.fromkeys(scores, 1 / len(scores))
    return Attempt(0, Draft(text, "model"), Critique(scores, weights, findings))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"{BEES} {WASPS} {BEES}", f"{BEES} {WASPS}"),
        (f"{BEES} {WASPS}\r\n\r\n{BEES} {WASPS}\r\n", f"{BEES} {WASPS}\r\n"),
        (f"{BEES} As I said, {BEES.lower()}", BEES),
        ("We added 5 mL of acid. We added 5 mL of acid.", "We added 5 mL of acid."),
        (f"{EMPTY} {BEES}", BEES),
        (f"{BEES} Wait!!! Why??", f"{BEES} Wait! Why?"),
        (
            f"Second, {WASPS.lower()}\n\nFirst, {BEES.lower()}",
            f"First, {BEES.lower()}\n\nSecond, {WASPS.lower()}",
        ),
        (
            f"{BEES}\n\nIn conclusion, spare them.\n\nAnother helper is the hoverfly.",
            f"{BEES}\n\nAnother helper is the hoverfly.\n\nIn conclusion, spare them.",
        ),
        (
            f"{BEES}\n\nIn conclusion, spare them.\n\nFirstly, they make wax.\n\nYours, Ada",
            f"{BEES}\n\nFirstly, they make wax.\n\nIn conclusion, spare them.\n\nYours, Ada",
        ),
        (
            f"{BEES}\n\nIn conclusion, spare them.\n\n{HIVES}\n\nThank you for listening.",
            f"{BEES}\n\n{HIVES}\n\nIn conclusion, spare them.\n\nThank you for listening.",
        ),
        (
            "Also, bees dance. Moreover, wasps hunt. Furthermore, ants farm.",
            "Also, bees dance. Wasps hunt. Ants farm.",
        ),
    ],
)
def test_what_can_be_done_safely_is_done(before, after):
    assert revised(before) == after


@pytest.mark.parametrize(
    "text",
    [
        "The river runs to the sea.\nThe gulls wheel.\n\nThe river runs to the sea.\nThe boats follow.",
        f"1. {BEES}\n2. {WASPS}\n3. {BEES}",
        f"# Spring\n\n{BEES}\n\n# Summer\n\n{BEES}",
        "The old dogs chase the young cats. The young cats chase the old dogs.",
        f'{BEES} She wrote, "{BEES} {BEES}"',
        f"{BEES} {EMPTY} These include frost and wind.",
        f"{BEES}\n\nIn conclusion, spare them.\n\nYours, Ada",
        f"{BEES}\n\nIn conclusion, I ask two things.\n\nFirst, plant clover.\n\nSecond, mow less.",
        f"{BEES}\n\n## Verdict\n\nIn conclusion, spare them.\n\n{HIVES}",
        f"{BEES}\n\nIn conclusion, spare them.\n\nThis means leaving the clover. {HIVES}",
        f"{BEES} This helps the orchard bear fruit.\n\n{WASPS} This helps the orchard bear fruit.",
        f"It matters a lot. {BEES}",
        "Knead the dough for ten minutes. Let it rest under a cloth. Knead the dough for ten minutes.",
        "We added 5 mL of acid. The flask turned pink. We added 5 mL of acid.",
        "We will never give up. Our schools need us. We will never give up.",
        "The double factorial n!! grows fast.",
        "Vamos a un mercado y luego a otra tienda, porque la casa de Elena está muy lejos!!!",
    ],
)
def test_what_could_lose_meaning_is_not_done(text):
    assert revised(text) == text


def test_a_paragraph_that_moves_is_mended_in_the_same_round():
    text = "Second, wasps utilize paper.\n\nFirst, bees utilize wax."
    assert revised(text) == "First, bees use wax.\n\nSecond, wasps use paper."


def test_a_flagged_sentence_stays_if_it_holds_a_number_a_name_or_a_negation():
    for detail in ("12 factors", "Ada's factors", "no factors", "two factors"):
        sentence = f"There are {detail} to consider here."
        finding = Finding("empty-sentence", "clarity", "Cut it.", 0, len(sentence), 1)
        assert RuleImprover().revise(scored(f"{sentence} {BEES}", (finding,), clarity=5), Task("")) == []
    finding = Finding("empty-sentence", "clarity", "Cut it.", 0, len(EMPTY), 1)
    assert RuleImprover().revise(scored(f"{EMPTY} {BEES}", (finding,), clarity=5), Task(""))[0].text == BEES


def test_a_long_paragraph_is_split_between_sentences_with_its_own_line_ends():
    text = (
        " ".join(f"Hive {n} gave {n + 7} jars of clover honey in week {n + 1}." for n in range(30)) + "\r\n"
    )
    paragraphs = revised(text).split("\r\n\r\n")
    assert " ".join(paragraphs) == text
    assert len(paragraphs) > 2
    assert all(35 <= len(paragraph.split()) <= 150 for paragraph in paragraphs)


def test_a_round_works_on_the_weakest_dimensions_that_have_something_to_offer():
    improver = RuleImprover([appending("One.", "a"), appending("Two.", "b"), appending("Three.", "c")])
    assert improver.revise(scored(BEES, a=9, b=3, c=8, d=0), Task(""))[0].text == f"{BEES} Two."
    assert improver.revise(scored(BEES, a=4, b=3, c=5), Task(""))[0].text == f"{BEES} One. Two."


def test_a_models_critique_names_no_rules_and_still_guides_it():
    best = scored(f"We utilize hives. {BEES} {BEES}", clarity=4, tone=9)
    assert RuleImprover().revise(best, Task(""))[0].text == f"We use hives. {BEES}"


def test_a_fix_that_breaks_a_check_is_dropped_and_the_rest_are_kept():
    task = Task("", own_checks(require=["utilize"]))
    (revision,) = RuleImprover().revise(attempt("We utilize the the hives.", task=task), task)
    assert revision.text == "We utilize the hives."


def test_a_failed_check_is_repaired():
    task = Task("", own_checks(max_words=8))
    (revision,) = RuleImprover().revise(attempt(f"{BEES} {WASPS}", task=task), task)
    assert revision.text in (BEES, WASPS)


def test_a_rejected_try_is_never_repeated_and_the_good_fix_gets_its_turn():
    improver, best = RuleImprover([appending("Bad.", "clarity")]), scored("We utilize hives.", clarity=4)
    rejected = []
    while revisions := improver.revise(best, Task(""), rejected):
        rejected.append(best._replace(draft=revisions[0], rejection="Worse."))
    tried = [attempt.draft.text for attempt in rejected]
    assert tried == ["We use hives. Bad.", "We use hives.", "We utilize hives. Bad."]


def test_a_declined_draft_is_left_alone():
    assert RuleImprover().revise(attempt("We utilize no notes.", "declined"), Task("")) == []


def test_slang_stays_where_the_prompt_asks_for_it():
    task = Task("Write a casual note")
    assert RuleImprover().revise(attempt("We are gonna win.", task=task), task) == []


def test_a_source_that_is_no_longer_cited_leaves_the_list():
    bees, wasps = Source("Bees", "bees.md"), Source("Wasps", "wasps.md")
    cut = Fix("cut", "clarity", lambda bench: [Edit(0, len(f"{BEES} [1] "), "", "cut")])
    best = attempt(f"{BEES} [1] {WASPS} [2]", "sources", sources=(bees, wasps))
    (revision,) = RuleImprover([cut]).revise(best, Task(""))
    assert (revision.text, revision.sources, revision.origin) == (f"{WASPS} [1]", (wasps,), "sources")
    assert apply_edits(best.draft.text, revision.changes) == revision.text


PROTECTED = [
    "`we utilize the the tool`",
    '"we utilize it in order to win!!"',
    "[a apple](docs/in_order_to 'we utilize it')",
    "$a a + 2.50$",
    "https://example.org/utilize?x=1",
    "<!-- gonna utilize it -->",
]
PROTECTED_BLOCKS = [
    "```py\n# in order to go\n\nutilize(a, a)\n```",
    "| a apple | utilize |\n|---|---|\n| the the | 3.50 |",
    "> We are gonna utilize it in order to win.",
]
SENTENCES = [
    BEES,
    WASPS,
    EMPTY,
    "Dr. Okafor didn't utilize the 2.75 ml dose in order not to waste it.",
    "Basically, the the hive near Lyon is gonna swarm!!",
    "It is important to note that a owl never visits on a daily basis.",
    "Moreover, keepers make use of smoke prior to 6 a.m. in June.",
]


def random_draft(seed):
    pick, blocks, kept = random.Random(seed), [], []
    for _ in range(pick.randint(1, 5)):
        span, block = pick.choice(PROTECTED), pick.choice(PROTECTED_BLOCKS)
        sentences = [
            *pick.choices(SENTENCES, k=pick.choice([1, 3, 20])),
            f"Ada read {span} in order to learn.",
        ]
        pick.shuffle(sentences)
        blocks += [pick.choice(["", "", "- "]) + " ".join(sentences), block]
        kept += [span, block]
    newline = pick.choice(["\n", "\r\n"])
    return "\n\n".join(blocks).replace("\n", newline), [part.replace("\n", newline) for part in kept]


def facts(text):
    return set(re.findall(r"\d+(?:\.\d+)?|(?<=[a-z] )[A-Z]\w+|\bnot\b|\bnever\b|n't", text))


@pytest.mark.parametrize("seed", range(40))
def test_the_loop_does_no_harm(seed):
    text, protected = random_draft(seed)
    loop = LoopController(quality_threshold=10, max_iterations=30)
    result = loop.run(draft=text)
    final = result.final_response

    assert final != text
    assert all(final.count(part) == text.count(part) for part in protected)
    assert facts(final) == facts(text)
    assert final.count("\r\n") in (0, final.count("\n"))
    scores = [attempt.critique.overall_score for attempt in result.attempts if attempt.accepted]
    assert scores == sorted(scores)
    for revision in result.attempts[1:]:
        assert (
            apply_edits(result.revised_by(revision).draft.text, revision.draft.changes) == revision.draft.text
        )
    assert result.stop_reason == ("threshold" if result.final_score == 10 else "plateau")
    assert loop.run(draft=final).final_response == final


@pytest.mark.parametrize("name", ["essay.md", "email.md", "readme.md"])
def test_each_sample_gains_and_keeps_its_facts(name):
    text = (Path(__file__).parents[2] / "samples" / name).read_text(encoding="utf-8")
    result = LoopController().run(draft=text)
    assert result.final_score >= result.attempts[0].critique.overall_score + 0.8
    assert facts(result.final_response) - {"n't"} == facts(text) - {"n't"}


def test_the_sample_essay_gets_all_its_safe_fixes_in_one_round():
    text = (Path(__file__).parents[2] / "samples" / "essay.md").read_text(encoding="utf-8")
    revised = LoopController(max_iterations=1).run(draft=text).final_response
    assert "An extra hour" in revised
    assert revised.rstrip().split("\n\n")[-1].startswith("In conclusion, ")
