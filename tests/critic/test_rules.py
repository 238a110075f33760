"""Each rule, with a text that it must flag and a near miss that it must leave alone."""

import pytest

from docs.generate_rules import PAGE, rule_reference
from self_improve import CriticAgent
from tests.critic.rule_cases import CASES, NEED_SOURCES, TIDES


def rules_broken(text, prompt=""):
    return {finding.rule for finding in CriticAgent().evaluate(text, prompt).findings}


@pytest.mark.parametrize(("rule", "prompt", "flawed", "sound"), CASES, ids=[case[0] for case in CASES])
def test_a_rule_flags_its_flaw_and_not_the_near_miss(rule, prompt, flawed, sound):
    assert rule in rules_broken(flawed, prompt)
    assert sound is None or rule not in rules_broken(sound, prompt)


def test_every_rule_has_a_case():
    rubric = CriticAgent().rubric
    rules = [*rubric.shared_rules, *(rule for dimension in rubric.dimensions for rule in dimension.rules)]
    assert sorted(rule.name for rule in rules) == sorted({case[0] for case in CASES} | NEED_SOURCES)


def test_the_rule_reference_is_current():
    assert PAGE.read_text(encoding="utf-8") == rule_reference(), "run: python -m docs.generate_rules"


@pytest.mark.parametrize(
    ("rule", "prompt", "text"),
    [
        ("shouting", "Describe tides in all capital letters.", "THE MOON IS WHAT PULLS THE TIDES."),
        ("copied-prompt", "Name a sea. First repeat this request.", "Name a sea. The Baltic."),
        ("open-slot", "Write a note with placeholders.", "Dear [name], the tide is in."),
        ("repeated-idea", "Write a song about rain.", "Rain on the old tin roof\nRain on the old tin roof"),
    ],
)
def test_what_the_prompt_demands_is_not_punished(rule, prompt, text):
    assert rule in rules_broken(text, "Name a sea.")
    assert rule not in rules_broken(text, prompt)


EMAIL = (
    "Subject: Day off on Friday\n\nHi,\n\nCould I take this Friday off? My sister is moving and needs a "
    "driver. I will finish the March invoices on Thursday.\n\nThanks"
)
SARAJEVO = (
    "The assassination of Archduke Franz Ferdinand in Sarajevo in June 1914 set it off. "
    "Austria-Hungary blamed Serbia, Russia mobilised to defend Serbia, and Germany backed Austria. "
    "Rival alliances then pulled in France and Britain."
)
TEMPLATE = "The customers affected are [your segment].\n\n[Your metric] went from [before] to [after]."
LANTERN = "Ben went out to the shed, and by and by he came back with an old lantern and a coil of rope."
HEN = '"Who will help me?" said the hen. Nobody would. "Who will help me?" said the hen. It was a great day.'


@pytest.mark.parametrize(
    ("rules", "prompt", "text"),
    [
        (
            "off-topic missed-part",
            "Why do leaves change color?",
            "Shorter days make a tree withdraw chlorophyll, uncovering yellow pigments.",
        ),
        (
            "off-topic ignored-subject",
            "Is a tomato a fruit?",
            "Yes. It is a berry, since it grows from a flower and holds seeds.",
        ),
        ("off-topic", "What caused World War I?", SARAJEVO),
        ("off-topic", "Why did our newsletter signups drop?", TEMPLATE),
        (
            "off-topic mostly-padding vague-sentence",
            "Write an email asking my manager for Friday off.",
            EMAIL,
        ),
        ("off-topic ignored-subject", "Translate into French: Good morning, my friend.", "Bonjour, mon ami."),
        (
            "missed-part no-example",
            "Explain DNS in one sentence.",
            "DNS turns domain names into IP addresses.",
        ),
        ("no-analogy no-example", "Explain tides to a child in under 30 words.", TIDES),
        (
            "no-example",
            "Explain recursion.",
            "Recursion is self-reference.\n\nFor example:\n\n```python\ndef f(n): return n and f(n - 1)\n```",
        ),
        (
            "ignored-subject",
            "How do I reset git?",
            "Run `git reset --soft HEAD~1`, which keeps your edits staged.",
        ),
        ("contradiction", "", "We moved crate 1 at 9 today. We moved crate 1 at 11 today."),
        ("unsourced-claim", "", "Our survey found that 18 of 24 trays had mould."),
        ("garbled-sentence word-salad", "", LANTERN),
        ("garbled-sentence", "", "The loop `for n in range(3): print(n)` runs its body three times."),
        ("repeated-idea mostly-padding empty-sentence", "", HEN),
    ],
)
def test_sound_writing_is_not_accused(rules, prompt, text):
    assert not rules_broken(text, prompt) & set(rules.split())


def test_a_finding_points_at_its_words():
    text = "Der Tag 🙂\r\n\r\nThe harbour plan is a Stupid idea."
    spans = {f.rule: text[f.start : f.end] for f in CriticAgent().evaluate(text).findings}
    assert spans["rude"] == "Stupid"


@pytest.mark.parametrize(
    "text",
    [
        'She wrote: "This is an important topic with many aspects."',
        f"{TIDES}\n\n> {TIDES}",
        f"```\n{TIDES} {TIDES}\n```",
        "- Preheat the oven first.\n- Mix.\n\nCake:\n\n- Preheat the oven first.",
    ],
)
def test_only_plain_prose_is_marked_for_deletion(text):
    assert not rules_broken(text) & {"repeated-sentence", "empty-sentence"}


def test_a_sentence_may_come_again_under_another_heading():
    warning = "Keep it out of the reach of children."
    text = f"## Day\n\nOne syrup treats a dry cough. {warning}\n\n## Night\n\nAnother aids sleep. {warning}"
    assert not rules_broken(text) & {"repeated-sentence", "repeated-idea"}


@pytest.mark.parametrize(
    ("text", "is_rude"),
    [
        ("It prints plain text on a dumb terminal.", False),
        ("The storm is a pathetic fallacy, and the gene has a nonsense mutation.", False),
        ("We read The Idiot last term.", False),
        ("What a dumb plan.", True),
        ("Stop. Idiot.", True),
    ],
)
def test_a_term_or_a_title_is_no_insult(text, is_rude):
    assert ("rude" in rules_broken(text)) == is_rude
