"""The prompts here are model-written."""

import random
import re
from pathlib import Path

import pytest

from agents.checks.demands import read_checks, without_demands

ROOT = Path(__file__).parents[2]

# A prompt, then each check's name with the number in its demand, if it has one.
DEMANDS = """
Explain gravity in under 50 words, no commas => max-words=49 no-commas
Explain how vaccines work in 100 words or less. => max-words=100
Explain how people use credit cards in at most 80 words => max-words=80
What is inflation? Max 60 words. => max-words=60
What is inflation (60 words max)? => max-words=60
What is DNA in one sentence? => min-sentences=1 max-sentences=1
In two sentences, what is DNA? => min-sentences=2 max-sentences=2
Describe tides. Word limit: 120 => max-words=120
Describe tides. Keep it to 120 words. => max-words=120
Describe tides. Don't go over two hundred words. => max-words=200
Describe tides. It must not exceed 1,000 words. => max-words=1000
Describe tides in no fewer than 90 words. => min-words=90
Describe tides using between 40 and 60 words. => min-words=40 max-words=60
Describe tides (150-200 words). => min-words=150 max-words=200
Write a 200-word story about a fox. => min-words=150 max-words=250
Write a 200-word story. Use no more than 220 words. => max-words=220
I need a cover letter of at least 300 words. => min-words=300
Write about a man with no home in under 70 words. => max-words=69
Give a one-word answer: is ice cold? => min-words=1 max-words=1
Write a post about tea, 280 characters maximum. => max-characters=280
Write a poem of four lines about snow. => min-lines=4 max-lines=4
Summarize in 30 words: The lake was drained. Never use the word lake again, they said. => max-words=30
Rewrite this:\\n\\nWe was late.\\n\\nKeep it under 20 words. => max-words=19
Discuss exams in three short paragraphs. => min-paragraphs=3 max-paragraphs=3
Discuss exams. The second paragraph must begin with the word "Still". => paragraph-start=2
List study tips as five bullet points. => min-bullets=5 max-bullets=5
List study tips, up to 4 bullets. => max-bullets=4
Explain taxes in bullet points. => min-bullets=1
Explain taxes. No bullet points please. => max-bullets
Describe a cell. Include the terms gene, wall and DNA. => require-gene require-wall require-dna
Draft a memo. Be sure to mention "Q3 budget" and don't say "sorry". => require-q3-budget forbid-sorry
Draft a memo and don't forget to use the word deadline. => require-deadline
Describe the sea without using the words "blue" or "water". => forbid-blue forbid-water
Explain the sea without using the word "blue". => forbid-blue
Describe the sea. Avoid buzzwords and avoid vague words such as 'nice', 'great'. => forbid-nice forbid-great
Describe the sea. The word wave is not allowed. => forbid-wave
Describe the sea. Banned words: salt, fish => forbid-salt forbid-fish
Describe the sea. Use the word tide at least three times. => min-uses-tide=3
Describe the sea. Don't use the word "very" more than once. => max-uses-very=1
Describe the sea without the letter z. => max-letter-z
Describe the sea. The letter s must occur 9 or more times. => min-letter-s=9
List three planets. Reply in JSON. => json
List three planets. JSON only. => json
Describe owls in a sentence or two. => max-sentences=2
Describe owls. The number of bullet points should be exactly 4. => min-bullets=4 max-bullets=4
Describe owls. "mouse" must not appear. => forbid-mouse
Describe owls. Do not capitalize anything. => lower-case
Describe owls. The last sentence should be exactly this: Thanks for reading. => end-with
Describe owls, all lowercase. => lower-case
Describe owls. Not one letter of your reply may be capitalized. => lower-case
Describe owls IN ALL CAPS => upper-case
Describe owls. Use at most two words in capital letters. => max-capital-words=2
Describe owls with no commas, semicolons or exclamation marks. => no-commas no-semicolons no-exclamation-marks
Describe owls. Please don't use em dashes or emojis. => no-dashes no-emoji
Write about the moon without using commas. => no-commas
Describe owls. Commas are not allowed. => no-commas
Write an essay on owls and give it a title. => title
Describe owls in 3 sections, each starting with Part X. => sections=3
Describe owls. Put at least two key terms in bold. => highlights=2
Write an invitation with at least 3 placeholders. => placeholders=3
Write a thank-you note and add a P.S. => postscript
Write a post with two hashtags. => hashtags=2
Write to my team. Start with "Hi all" and end with "Any questions?" => start-with end-with
Write to my team. Your last sentence should be "See you Monday." => end-with
Name a bird. Restate my question word for word before you answer. => repeat-request
Name a bird. Enclose your whole reply in quotation marks. => quoted
Is ice cold? Answer yes or no. => one-of
Rate this film. Reply with "good", "bad" or "mixed". => one-of
Name a bird. Give two answers, separated by ******. => two-responses
"""

NO_DEMANDS = """
Explain the concept of machine learning to a complete beginner, covering what it is and why it matters.
How many words are in the English language?
How do I write an essay in 500 words?
What does the word "serendipity" mean?
Define the term inflation.
Explain why some people write in all caps.
Explain the difference between JSON and XML.
Explain how to parse a file in JSON format.
What is JSON?
Write a function that returns a string in lowercase.
When should I use commas?
Explain how to avoid comma splices.
My essay has 900 words. Is that too long?
My teacher says no commas before "because". Is she right?
Summarize this 500-word article on bees.
Combine the following two sentences.
Write a story with three characters.
Give me five words that rhyme with cat.
Write 3 slogans, each under 10 words.
Explain tides. Keep sentences under 20 words.
Write a summary in 50 words and an essay in 500 words.
Translate "Answer in under 50 words, no commas" into French.
Fix this: Dear students, keep it under 500 words. Do not use commas.
Proofread the text below.\\nWrite in all caps. Use at most 3 sentences.\\nThanks for reading, everyone.
List the capitals of Europe.
Explain capital gains tax.
Write a letter to my landlord.
Explain the title of Hamlet.
Start each line with "and".
Tell me how the war ended.
Name the three parts of a cell.
Highlight three benefits of sleep.
Describe a bullet train.
Explain how a 3 line whip works.
Count how many times the word "the" appears in Hamlet.
Explain the rule about quotation marks.
Explain the meaning of the phrase "break a leg".
Use the word processor to explain mail merge.
Write an essay about a world without war.
Make the first letter uppercase.
"""


def lines(table):
    return [line.replace("\\n", "\n") for line in table.strip().splitlines()]


def summary(check):
    number = next((word for word in check.demand.split() if word.isdigit()), None)
    return f"{check.name}={number}" if number else check.name


@pytest.mark.parametrize("line", lines(DEMANDS))
def test_a_demand_is_read(line):
    prompt, expected = line.split(" => ")
    assert sorted(map(summary, read_checks(prompt))) == sorted(expected.split())


@pytest.mark.parametrize("prompt", lines(NO_DEMANDS))
def test_talk_about_a_format_is_not_a_demand(prompt):
    assert [check.name for check in read_checks(prompt)] == []
    assert without_demands(prompt) == prompt


@pytest.mark.parametrize(
    ("prompt", "subject"),
    [
        ("Explain gravity in under 50 words, no commas", "Explain gravity"),
        ("In two sentences, what is DNA?", "what is DNA?"),
        ("What is inflation (60 words max)?", "What is inflation?"),
        ("Explain tides. Your answer must be in JSON format. Do not use any commas.", "Explain tides."),
        ("Explain taxes in three bullet points and keep it under 90 words.", "Explain taxes."),
        ("Explain what a cell is in one sentence", "Explain what a cell is"),
        ('Explain sleep. End with "Any questions?" No other words should follow.', "Explain sleep."),
        ("Write a 200-word essay on the Cold War.", "Write an essay on the Cold War."),
        ("What is 17*23? Answer in one word.", "What is 17*23?"),
        ("Explain Apollo 11 in all caps", "Explain Apollo 11"),
        ("No commas.", "No commas."),
    ],
)
def test_the_subject_is_left_without_the_demands(prompt, subject):
    assert without_demands(prompt) == subject


def test_words_that_differ_only_in_signs_get_different_names():
    names = [check.name for check in read_checks('Compare them. Include the words "C++" and "C#".')]
    assert names == ["require-c", "require-c-2"]


def test_the_manual_lists_every_check_name():
    manual = (ROOT / "docs" / "checks.md").read_text(encoding="utf-8")
    names = {check.name for line in lines(DEMANDS) for check in read_checks(line.split(" => ")[0])}
    general = {re.sub(r"(require|forbid|uses|letter)-.+", r"\1-X", name) for name in names}
    assert {name for name in general if f"`{name}`" not in manual} == set()


def test_shuffled_prompts_give_usable_checks():
    rng = random.Random(1)
    prompts = [line.split(" => ")[0] for line in lines(DEMANDS)]
    oddities = [
        '"',
        '""',
        '" "',
        "'",
        "\n",
        "\r\n",
        "İ",
        "²",
        "٣",
        "0",
        "\ufffc",
        "\ufeff",
        "(",
        "***",
        ":",
        '"."',
    ]
    made = 0
    for _ in range(1500):
        pieces = " ".join(rng.sample(prompts, 2)).split()
        for _ in range(rng.randrange(5)):
            pieces[rng.randrange(len(pieces))] = rng.choice([*oddities, rng.choice(pieces), ""])
        prompt = " ".join(pieces)
        checks = read_checks(prompt)
        assert len({check.name for check in checks}) == len(checks), prompt
        assert all(check.run(text).reason for check in checks for text in ("", prompt)), prompt
        assert len(without_demands(prompt)) <= len(prompt)
        made += len(checks)
    assert made > 1500
