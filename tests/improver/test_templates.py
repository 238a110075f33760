import random
import re

import pytest

from agents.generator.templates.filling import fill_template, sections_for, template_for
from self_improve import LoopController

TASKS = {
    "email my professor for an extension": [
        "Dear Professor [surname],",
        "Subject: Request for an extension\n",
        "I am writing to ask for an extension.",
    ],
    "email my boss for a day off because i am moving": ["to ask for a day off. I am moving."],
    "Write an email to Dr. Patel asking for a reference. I need it by Friday.": [
        "Dear Dr. Patel,",
        "by Friday.",
    ],
    "write an email asking my boss for a raise": ["Dear [name of your boss],", "to ask for a raise."],
    "send my boss an email about the budget": ["Dear [name of your boss],", "I am writing about the budget."],
    "ask my teacher if she can move the test": ["I am writing to ask if you can move the test."],
    "tell my coach that I will be late": ["to let you know that I will be late."],
    "write a letter to the mayor asking him to fix the potholes": ["to ask you to fix the potholes."],
    "help me write a thank you note to my grandma for her gift": [
        "Dear Grandma,",
        "Thank you for your gift.",
    ],
    "apologize to my roommate for eating his food": ["I am sorry for eating your food."],
    "complaint letter to the airline about lost luggage": ["to complain about lost luggage."],
    "tell my teacher I can't come to class": ["Dear [name of your teacher],", "that I can't come to class."],
    "text my mom I will be late": ["Dear Mom,", "to let you know that I will be late."],
    "ask my boss can I work from home": ["Dear [name of your boss],", "to ask if I can work from home."],
    "email the teacher I had last year about a reference": [
        "Dear [name of",
        "I am writing about a reference.",
    ],
    "email my landlord, the heater is broken": ["Dear [name of your landlord],", "The heater is broken."],
    "write a complaint to the airline, they lost my bag": ["[name of the airline],", "You lost my bag."],
    "write a resignation letter, my last day is 3 March": ["My last working day will be 3 March."],
    "email the school about my son, he is sick": ["about my son. He is sick."],
    "ask my tutor if she teaches on Fridays": ["to ask if you teach on Fridays."],
    "write a toast for my sister's wedding": ["toast for your sister's wedding"],
    "cover letter for a barista job": ["to apply for a barista job."],
    "write a resignation letter": ["Please accept my resignation from [your position]."],
    "write a letter of recommendation for a student": ["letter of recommendation for a student"],
    "should schools ban phones": ["that schools should not ban phones.", "## The other side"],
    "Should school start times be later?": ["that school start times should not be later."],
    "argue that cats are better than dogs": ["Supporters claim that cats are better than dogs."],
    "write an essay about friendship": ["My thesis on friendship is"],
    "write a speech for my sister's wedding": ["speech for your sister's wedding"],
    "should i quit my job": ["- Quit my job:", "- Do not quit my job:"],
    "pros and cons of remote work": ["pros and cons of remote work"],
    "plan a Tokyo trip": ["trip to Tokyo", "[number of days]"],
    "plan a 3-day trip to new york with kids": ["trip to New York\n", "3 days", "- Day 3:"],
    "plan a weekend in Paris": ["trip to Paris", "- Sunday:"],
    "make a study plan for my chemistry exam in 2 weeks": ["for your chemistry exam\n", "- Week 2:"],
    "plan a birthday party": ["plan for a birthday party", "Guests"],
    "create a workout plan": ["Template: workout plan"],
    "business plan for a bakery": ["business plan for a bakery"],
    "lesson plan on weaving": ["lesson on weaving"],
    "write a review of Dune": ["review of Dune"],
    "book report on Holes": ["Holes, by [author or director]"],
    "app crashes when I upload a photo": ["2. Upload a photo.", "Actual: App crashes."],
    "analyze why our sales fell": ["**Why our sales fell**"],
    "analyze Hamlet": ["In examining Hamlet"],
    "SWOT analysis of a food truck": ["SWOT analysis of a food truck"],
    "write a lab report on pendulums": ["investigates pendulums"],
}
NOT_TASKS = """write a poem about a letter; tell me a joke; write a story; What was the Marshall Plan?; hi;
    the Marshall Plan; what is an email; email security; write an email validator; Is Pluto a planet?;
    why did the stock market crash; write a function to send email; the scarlet letter;
    free speech in schools; judicial review; evaluate 2+2; is sugar bad for you; tell the time;
    ¿Qué es un plan?;"""


@pytest.mark.parametrize("prompt", TASKS)
def test_a_writing_task_gets_a_labelled_template_with_its_own_details(prompt):
    text = template_for(prompt)
    assert text.startswith("# Template: ")
    assert [part for part in TASKS[prompt] if part not in text] == []
    whole = "\n".join(section.text for section in sections_for(prompt))
    assert not re.search(r"[{}]|<!--|\[\[|  ", whole)
    assert not re.search(r'"[^"\[]+"', whole.replace('"if" or "but"', "")), "The prompt is quoted back."


@pytest.mark.parametrize("prompt", TASKS)
def test_the_loop_adds_to_a_template_and_open_slots_keep_it_under_the_threshold(prompt):
    result = LoopController().run(prompt)
    assert result.stop_reason == "no_source"
    assert len(result.final_response) > len(template_for(prompt))
    assert result.final_score < 8


@pytest.mark.parametrize("prompt", [prompt.strip() for prompt in NOT_TASKS.split(";")])
def test_anything_else_gets_none(prompt):
    assert template_for(prompt) is None


def test_a_demand_on_the_format_is_no_part_of_the_subject():
    assert "review of Dune\n" in template_for("write a review of Dune in under 200 words")


def test_a_very_long_plan_is_not_listed_day_by_day():
    assert template_for("plan a 900 day trip to Peru").count("\n") < 20


def test_any_template_can_be_filled_and_is_labelled():
    filled = fill_template("{Topic}, for {audience|who it is for}. {deadline}", "a launch of {prompt} tea")
    assert filled == "**Template**\n\nA launch of {prompt} tea, for [who it is for]. [deadline]"


def test_jumbled_prompts_give_a_template_or_none():
    pick, vocabulary = random.Random(0), [*" ".join(TASKS).split(), "0 days", "{", "\\1", "?", ":", "é"]
    openings = ["", "email ", "plan ", "should ", "write a letter ", "write an essay ", "argue that "]
    prompts = [
        pick.choice(openings) + " ".join(pick.choices(vocabulary, k=pick.randint(0, 7))) for _ in range(2000)
    ]
    texts = list(filter(None, map(template_for, prompts)))
    assert len(texts) > 200
    assert all(text.startswith("# Template: ") for text in texts)
