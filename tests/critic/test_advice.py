"""Advice is safe to follow: doing what a finding asks clears it and raises the score."""

import pytest

from self_improve import CriticAgent
from tests.critic.rule_cases import (
    BODY,
    BROKEN,
    CASES,
    ESSAY,
    EXAMPLE,
    LAPTOP,
    LONG,
    NEED_SOURCES,
    STEPS,
    TIDES,
    WAFFLE,
    WHY,
)

FULL = f"{TIDES} {STEPS}\n\n{EXAMPLE}"
COAST = (
    "Spring tides come at full moon, when the Sun pulls along the same line. Neap tides come days later, "
    "and barely wet the upper beach. A narrow estuary funnels the flood into a wave that surfers ride. "
    "Turbines under the bay turn that current into power for thousands of homes along the shore."
)
PORTS = "The ferry left Dover at noon", "the crew served lunch to every driver on the lower deck"
VOYAGE = *PORTS, "the wind rose off the French coast", "we docked at Calais two hours after the time promised"

# Where the near miss of a rule's case is not what its advice asks for: a prompt, before and after.
FOLLOWED = {
    "thin-answer": ("Name some things that tides affect.", "- Shipping", f"{ESSAY}\n\n{FULL}\n\n{LONG}"),
    "missed-part": ("Explain tides and why they matter.", TIDES, f"{TIDES} They matter to ships in port."),
    "idle-signposts": (
        "",
        "Also, cats nap. Moreover, dogs bark. Thus, owls hoot.",
        "Cats nap. Dogs bark. Owls hoot.",
    ),
    "unusual-wording": ("", BROKEN, "Students learn more when teachers give them plenty of homework."),
    "few-details": ("", "Something happened.", f"On 31 January 1953 a surge flooded Zeeland. {FULL}"),
    "hard-to-read": (
        "",
        "Institutional heterogeneity necessitates methodological pluralism.",
        "Schools and firms vary, so we need many ways to study them.",
    ),
    "long-sentence": ("", ", and ".join(VOYAGE) + ".", "{}, and {}. Then {}, and {}.".format(*VOYAGE)),
    "long-paragraph": ("", " ".join(f"{ESSAY} {FULL} {WAFFLE}".split()), f"{ESSAY}\n\n{FULL} {WAFFLE}"),
    "no-headings": (
        "Explain tides.",
        f"{ESSAY}\n\n{FULL}\n\n{COAST}",
        f"## Causes\n\n{ESSAY}\n\n## Heights\n\n{FULL}\n\n{COAST}",
    ),
    "repeated-sentence": ("", f"{TIDES} {TIDES}", TIDES),
    "repeated-idea": ("", f"{TIDES} So {TIDES.lower()}", TIDES),
    "empty-sentence": ("", f"{TIDES} This is an important topic with many aspects.", TIDES),
    "contradiction": (
        "",
        "The wall is 40 metres long. The wall is 60 metres long.",
        "The wall is 40 metres long.",
    ),
    "digression": (
        "Explain tides.",
        f"{FULL}\n\n{LAPTOP}",
        FULL,
    ),
    "word-salad": ("", "banana " * 30, "A banana ripens in five days."),
    "run-on": ("", "The tide was low we walked out.", "The tide was low. We walked out."),
    "fragment": ("", "We swam. Because the tide was high.", "We swam because the tide was high."),
    "cliche": ("", "Tides are the tip of the iceberg.", "Tides are one of many ocean cycles."),
    "passive-voice": (
        "",
        "Nets were hauled by Sam. The cod were gutted by Ann. Ice was added by Tom. All was sold in Hull.",
        "The boy Sam hauled the nets. Then Ann gutted the cod, and Tom added ice. We sold it all in Hull.",
    ),
    "sneer": ("", "Stop being so useless and send the map.", "Please send the map."),
    "chatbot-phrase": ("", f"Great question! {TIDES}", TIDES),
    "heavy-emphasis": (
        "",
        "The boats land **cod** and **crab** in **May** and **June** each year.",
        "The boats land cod and crab in May and June each year.",
    ),
    "shouting": ("", "DO NOT TOUCH the dial.", "Do not touch the dial."),
    "vague-word": ("", "We packed some stuff.", "We packed some rope."),
    "confrontational": ("", "Why did you delete my page?", "Could you tell me what happened to my page?"),
    "not-english": (
        "",
        "Le chat dort sur la table et il ne veut pas bouger.",
        "The cat sleeps on the table.",
    ),
}


def critique_of(text, prompt=""):
    return CriticAgent().evaluate(text, prompt)


def following(rule):
    """By hand where that is given, else by the finding's first suggestion, else as in the rule's case."""
    if rule in FOLLOWED:
        return FOLLOWED[rule]
    _, prompt, flawed, sound = next(case for case in CASES if case[0] == rule)
    finding = next(finding for finding in critique_of(flawed, prompt).findings if finding.rule == rule)
    if finding.suggestions:
        return prompt, flawed, flawed[: finding.start] + finding.suggestions[0] + flawed[finding.end :]
    return prompt, flawed, sound


@pytest.mark.parametrize(
    "rule", [rule.name for rule in CriticAgent().rubric.rules if rule.name not in NEED_SOURCES]
)
def test_following_a_rules_advice_clears_it_and_raises_the_score(rule):
    prompt, *texts = following(rule)
    before, after = (critique_of(text, prompt) for text in texts)
    assert rule in {finding.rule for finding in before.findings}
    assert rule not in {finding.rule for finding in after.findings}
    assert after.overall_score > before.overall_score


@pytest.mark.parametrize("gap", [" ", "\n\n"])
@pytest.mark.parametrize(
    ("rule", "prompt", "text", "added"),
    [
        ("no-example", "Explain gravity", "Gravity pulls masses together.", "For example, an apple falls."),
        ("no-example", "Explain friction.", "Friction resists sliding.", "Take the brakes of a bicycle."),
        ("no-example", "Explain erosion.", "Erosion wears rock away.", "One example is the Grand Canyon."),
        (
            "no-example",
            "Explain irony.",
            "Irony upsets what we expect.",
            "Imagine a fire station that burns.",
        ),
        (
            "no-example",
            "Explain inflation.",
            "Inflation lifts prices.",
            "In 1923 German money became worthless.",
        ),
        ("no-analogy", "Explain atoms to a child.", "Atoms make up matter.", "They are like toy bricks."),
        (
            "missed-part",
            "What is a vaccine, and why does it matter?",
            "A vaccine is a harmless piece of a germ. The body learns to fight the germ from it.",
            "This matters because smallpox once killed millions.",
        ),
    ],
)
def test_what_was_asked_for_may_come_in_words_of_its_own(rule, prompt, text, added, gap):
    before, after = critique_of(text, prompt), critique_of(f"{text}{gap}{added}", prompt)
    assert rule in {f.rule for f in before.findings} - {f.rule for f in after.findings}
    assert after.overall_score > before.overall_score + 0.3


@pytest.mark.parametrize(
    "paragraphs",
    [
        [
            "Debt was one cause. Years of borrowing had emptied the treasury, and the nobles paid no tax.",
            "Hunger was another. Hail ruined the harvest, and a loaf cost a labourer most of his wages.",
        ],
        [
            "First, the treasury was empty after years of borrowing, and nobles paid no tax on their land.",
            "Meanwhile hail had ruined the harvest, and a loaf cost a labourer most of his weekly wages.",
        ],
    ],
)
def test_a_linked_paragraph_does_not_stray(paragraphs):
    text = "\n\n".join(["The kingdom of Ruritania collapsed within a decade.", *paragraphs])
    findings = critique_of(text, "Why did the kingdom of Ruritania collapse?").findings
    assert not [f for f in findings if f.rule in ("digression", "off-topic") or "earns nothing" in f.message]


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("Violins have four strings and a bow.", "little ties it"),
        ("So the Moon pulls the ocean up.", "no new detail"),
    ],
)
def test_a_sentence_that_earns_nothing_says_why(sentence, reason):
    text = f"{TIDES} {sentence}"
    marked = [f.message for f in critique_of(text, WHY).findings if text[f.start : f.end] == sentence]
    assert len(marked) == 1
    assert reason in marked[0]


@pytest.mark.parametrize(
    "text", [ESSAY, BODY, f"{FULL} On Friday our school read what Shakespeare wrote about the Thames."]
)
def test_a_good_text_gets_no_findings(text):
    assert not critique_of(text).findings


def test_the_question_may_stand_as_the_title():
    assert critique_of(f"{WHY}\n\n{FULL}", WHY).overall_score == critique_of(FULL, WHY).overall_score


REVOLUTION = [
    "The French Revolution began in 1789, but its causes had been growing for decades.",
    "Money was the most urgent. France had borrowed heavily to fight Britain, and by 1788 half of the royal "
    "budget went on interest. The nobles and the clergy paid almost no tax.",
    "Then the weather turned. A hailstorm ruined the harvest, and the winter that followed froze the rivers. "
    "A labourer in Paris spent most of his wages on bread.",
    "New ideas gave this anger a direction. Rousseau argued that power comes from the people, and soldiers "
    "who had served in America had seen a republic with their own eyes.",
]
LATER_SCHOOL = [
    "Yes. Secondary schools should not begin before half past eight.",
    "During puberty the body releases melatonin about two hours later than it did in childhood. A teenager "
    "who goes to bed at ten will often lie awake until midnight.",
    "Seattle tested this in 2016. When the first bell moved, pupils slept longer and their grades rose.",
]


@pytest.mark.parametrize(
    ("prompt", "paragraphs"),
    [("What caused the French Revolution?", REVOLUTION), ("Should school start later?", LATER_SCHOOL)],
)
def test_paragraphs_that_share_no_word_can_keep_to_one_subject(prompt, paragraphs):
    essay = "\n\n".join(paragraphs)
    critique, padded = critique_of(essay, prompt), critique_of(f"{essay}\n\n{LAPTOP}", prompt)
    assert not [finding for finding in critique.findings if finding.end]
    assert critique.overall_score >= 8.5
    assert padded.overall_score < critique.overall_score


@pytest.mark.parametrize(
    "text",
    [
        "The meeting has moved to Friday. Please bring your laptop.",
        "Hi Ms Patel,\n\nI missed the maths test on Tuesday. Could I take it on Friday?\n\nThank you,\nJo",
    ],
)
def test_a_short_text_that_is_full_of_detail_is_not_asked_for_more(text):
    assert not critique_of(text).findings


@pytest.mark.parametrize(
    ("prompt", "text", "word"),
    [
        ("Should school start later?", "Secondary schools should begin at nine.", "start"),
        ("Compare cats and dogs as pets.", "Dogs need a daily walk, whereas cats sleep on the sofa.", "pets"),
    ],
)
def test_a_synonym_or_a_near_word_names_the_subject(prompt, text, word):
    assert not [finding for finding in critique_of(text, prompt).findings if f'"{word}"' in finding.message]


@pytest.mark.parametrize(
    ("prompt", "text"),
    [
        (
            "Why did the Roman Empire fall?",
            "No single event brought Rome down. The army had become a kingmaker, and ten generals seized "
            "the throne. Plagues emptied the towns. When the Goths crossed the frontier, none stopped them.",
        ),
        (
            "Write about a time you were afraid.",
            "The lift stopped between two floors, and the lights went out. I pressed every button. "
            "My brother started to cry, and my voice shook. At last a fireman forced the doors open.",
        ),
    ],
)
def test_an_answer_in_none_of_the_prompts_words_passes(prompt, text):
    assert (
        critique_of(text, prompt).overall_score >= 6 > critique_of(f"{LAPTOP} {COAST}", prompt).overall_score
    )


def test_a_fix_still_pays_where_a_dimension_has_lost_nearly_all():
    prompt, text = "Describe tides and storms.", f"{STEPS} Tides reach [your port]."
    before, after = (critique_of(each, prompt) for each in (text, f"{TIDES} {text}"))
    assert 0 < before.scores["completeness"] < after.scores["completeness"] < 2.5
