"""Spelling, grammar and punctuation. All the texts are model-written."""

import random

import pytest

from agents.style.issues import find_issues
from self_improve import CriticAgent, LoopController
from utils.text import lexicon
from utils.text.document import Document
from utils.text.edits import apply_edits
from utils.text.spelling import suggest

CAREFUL = (
    "The harbour was built in 1820, when the town still lived on herring. Its two walls enclose a basin that "
    "dries out at low tide. Boats wait outside until the water returns, and the crews pass the time mending "
    "nets. A lighthouse was added after a storm wrecked four of them in one night. "
)
MENDED = {
    "The countrys were bilding big armys becuse they were scared.": (
        "The countries were building big armies because they were scared."
    ),
    "In concluson we need alot of tests.": "In conclusion, we need a lot of tests.",
    "In my opinion i think school starts too early.": "In my opinion, I think school starts too early.",
    "On the other hand we could leave at six.": "On the other hand, we could leave at six.",
    "She goed home and teached her childs.": "She went home and taught her children.",
    "Techology has changed how we work.": "Technology has changed how we work.",
    "Thankyou for every thing.": "Thank you for everything.",
    "I can do it my self with out help.": "I can do it myself without help.",
    "Their are two dogs, and each wagged it's tail.": "There are two dogs, and each wagged its tail.",
    "Its a good place, and your going to like it.": "It's a good place, and you're going to like it.",
    "The trip was more cheaper then the last one.": "The trip was cheaper than the last one.",
    "The teachers was pleased, and I am agree.": "The teachers were pleased, and I agree.",
    "She dont like it.": "She doesn't like it.",
    "He have went home.": "He has gone home.",
    "They didn't knew that it can helps.": "They didn't know that it can help.",
    "There is many reasons, and one of the problem is cost.": (
        "There are many reasons, and one of the problems is cost."
    ),
    "It depends of the informations.": "It depends on the information.",
    "actually we met on monday in paris.": "Actually, we met on Monday in Paris.",
    "If it rains tomorrow we will stay at home": "If it rains tomorrow, we will stay at home.",
    "It was late , so we left.Then it rained,and we ran.": (
        "It was late, so we left. Then it rained, and we ran."
    ),
    "The apple's are red.": "The apples are red.",
    "My favourite colour is realy a neighbourhod joke.": (
        "My favourite colour is really a neighbourhood joke."
    ),
    "I went threw the door last weak.": "I went through the door last week.",
    "Alot of people thinks so.": "A lot of people think so.",
    "The childrens toys were new.": "The children's toys were new.",
    "Kids spend to much time on there homework.": "Kids spend too much time on their homework.",
    "Me and my brother goes to the park.": "My brother and I go to the park.",
    "The results of the experiment was suprising.": "The results of the experiment were surprising.",
    "Studies show teenagers is tired.": "Studies show teenagers are tired.",
    "One source of error are the clock.": "One source of error is the clock.",
    "She creeped out and payed, as she may of said.": "She crept out and paid, as she may have said.",
    "We played soccer ,tennis and golf in europe.": "We played soccer, tennis and golf in Europe.",
    "We went their and it rained but, we stayed.": "We went there and it rained, but we stayed.",
    "My mom always tell me to work.": "My mom always tells me to work.",
    "It dose not work, so we had to chose between them.": (
        "It does not work, so we had to choose between them."
    ),
    "Did you went to school?": "Did you go to school?",
    "There is many reson for it.": "There are many reasons for it.",
    "It was hard because is a new job.": "It was hard because it is a new job.",
}
NEW_TO_THE_LEXICON = "asda nandos lidl eid priya hulu fufu fortnite whatsapp spotify duolingo".split()
LEFT_ALONE = [
    "The neighbour's programme was a favourite, and we travelled to analyse it.",
    "Okoro met Thandiwe in Ouagadougou. Kareem left early. Varga et al. agreed.",
    "The mitochondria make ATP, and the thylakoids hold photosystems.",
    "The tokenizer reads stdin, and later lookups use the config.",
    "Let i be the row number. When i was 3, the sum reached 12.",
    "The drive thru closes at ten.",
    'Many people spell it recieve. The word definately is a typo, and so is "teh".',
    "Her father insists that she marry him, as if it were her duty.",
    "Demand is how much buyers will take. The cost of the repairs is high.",
    "Can students bring phones? It's got my back, and I am waiting too.",
    "He further asserted that we call this allergies. There is nothing I can do.",
    "From the moment I arrived, I felt at home.",
    "It starts at 6 pm. and lasts until the lights go out.",
    "Companies that embrace diversity have more applicants. The word cats is a plural.",
    "Ten dollars is a lot, and the team are pleased. God bless you.",
    "They ask that the school provide a bus. Most 15 year olds can't drive.",
    "Based on the information provided, the case is closed. It was named after Devon, whose farm is near.",
    "Proctor is hanged, and his name is spelled with a c.",
    "However hard it is, the more we read the more we know.",
    "The goal is to handle cases it has never seen.",
    "It is not a shoe, it is a boot. We came, we saw, and we left.",
    "- fresh bread and milk\n- a bag of apples for the long walk home",
    f"{CAREFUL}In the long summer evenings the visitors are welcome and the old inn is full.",
]


def corrected(text, prompt="", **options):
    return LoopController(quality_threshold=10, **options).run(prompt, draft=text).final_response


def flagged(text, prompt="", **options):
    findings = CriticAgent(**options).evaluate(text, prompt).findings
    return {text[each.start : each.end]: each for each in findings if each.suggestions}


@pytest.mark.parametrize(("text", "expected"), MENDED.items())
def test_the_loop_mends_what_is_sure(text, expected):
    assert corrected(text) == expected


@pytest.mark.parametrize("text", [*LEFT_ALONE, *MENDED.values()])
def test_sound_writing_has_no_issue(text):
    assert find_issues(Document(text)) == []


def test_the_neighbours_rank_the_suggestions():
    assert suggest("plase", "first", "")[0].word == "place"
    assert suggest("plase", "", "contact")[0].word == "please"


@pytest.mark.parametrize("typed", ["bussy", "pron", "hoar", "slutt", "analy", "bich"])
def test_no_pupil_is_offered_an_obscenity(typed):
    assert {"pussy", "porn", "whore", "slut", "anal", "bitch"}.isdisjoint(
        each.word for each in suggest(typed)
    )


@pytest.mark.parametrize("text", ["He is a cyclist and directeur sportif.", "It stars Yoon So - hee."])
def test_a_foreign_phrase_or_name_is_kept(text):
    assert corrected(text) == text


def test_a_list_of_values_in_a_manual_keeps_its_commas():
    text = "Install `typed` first.\n\nKeywords: checker,checking,function,hints,type,typing for every user"
    assert "checker,checking,function,hints,type,typing" in corrected(text)


def test_a_doubtful_word_is_reported_with_its_suggestions_and_kept():
    text = "You should be more carefull."
    finding = flagged(text)["carefull"]
    assert not finding.is_sure
    assert {"careful", "carefully"} <= set(finding.suggestions)
    assert corrected(text) == text


def test_a_rare_word_is_a_slip_only_among_other_mistakes():
    assert "planing" not in flagged("We are planing to go.")
    assert flagged("We are planing to go becuse it is warm.")["planing"].suggestions == ("planning",)


@pytest.mark.parametrize("text", ["The tide was low we walked out.", "The tide was low, we walked out."])
def test_the_suggestion_for_joined_sentences_clears_the_finding(text):
    (issue,) = find_issues(Document(text))
    assert apply_edits(text, [issue.edit]) == "The tide was low. We walked out."


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("I like dogs, they are friendly.", "comma-splice"),
        ("School starts too early, students are tired all day.", "comma-splice"),
        ("Phones are useful, however they can distract us.", "comma-splice"),
        ("We went home. Which was a good idea.", "fragment"),
        ("Do you want to come with us.", "punctuation"),
    ],
)
def test_what_only_the_writer_can_decide_is_reported_and_kept(text, rule):
    assert [issue.rule for issue in find_issues(Document(text))] == [rule]
    assert corrected(text) == text


def test_a_word_of_the_prompt_the_sources_or_the_rubric_is_left(tmp_path):
    text = "We sell the frendly robot at teh market."
    kept = "We sell the frendly robot at the market."
    (notes := tmp_path / "notes.md").write_text("Our brand is written frendly, in small letters.")
    (rubric := tmp_path / "rubric.json").write_text('{"allow": ["frendly"]}')
    assert "friendly" in corrected(text)
    assert corrected(text, "Describe where we sell the frendly robot").startswith(kept)
    assert corrected(text, sources=[notes]).startswith(kept)
    assert corrected(text, critic=CriticAgent(rubric=rubric)) == kept
    assert "frendly" not in flagged(text, rubric=rubric)


def test_a_prompt_may_ask_for_lower_case():
    text = "the tide is low. we can walk out."
    assert "the" in flagged(text)
    assert not flagged(text, "Describe the tide in lowercase letters.")


def test_most_random_slips_are_undone():
    chance = random.Random(3)
    words = sorted({word for word in CAREFUL.replace(",", "").split() if len(word) > 5 and word.isalpha()})
    slips = [
        (word[:place] + slip + word[place + 2 :], word)
        for word in words
        for place in [chance.randrange(1, len(word) - 2)]
        for slip in (word[place + 1] + word[place], word[place] * 2 + word[place + 1])
    ]
    undone = [suggest(typed)[0].word == word for typed, word in slips if not lexicon.lookup(typed)]
    assert len(undone) > 10
    assert sum(undone) >= 0.85 * len(undone)


def test_sure_edits_never_overlap_whatever_the_text():
    chance, pieces = (
        random.Random(5),
        [*" ".join([*MENDED, *LEFT_ALONE]).split(), *",.;?\n()'*", "`x`", "\n\n"],
    )
    for _ in range(300):
        text = " ".join(chance.choices(pieces, k=chance.randrange(1, 30)))
        issues = find_issues(Document(text))
        assert all(0 <= issue.start < issue.end <= len(text) for issue in issues)
        edges = [edge for issue in issues if issue.is_sure for edge in (issue.start, issue.end)]
        assert edges == sorted(edges)


@pytest.mark.parametrize("word", NEW_TO_THE_LEXICON)
def test_a_name_in_lower_case_is_not_turned_into_another_word_even_in_a_careless_text(word):
    draft = f"i dont know why becuase we all talk about {word} after school."
    revised = LoopController().run(draft=draft).final_response
    assert revised.lower() == f"i don't know why because we all talk about {word} after school."


def test_a_verb_that_may_be_a_misspelt_past_is_not_put_in_the_present():
    [issue] = find_issues(Document("She lead the team to victory."))
    assert issue.suggestions == ("led", "leads") and not issue.is_sure
