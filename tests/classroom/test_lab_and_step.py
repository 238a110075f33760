import io

import pytest

from cli.terminal.lab import show_goodhart_lab
from cli.terminal.scores import shown
from cli.terminal.step import Stepper
from core.events import Stopped
from core.inputs import DEMO_PROMPT
from core.loop_controller import LoopController
from core.settings import Settings
from features.goodhart import TRIGGERS, LabResult, run_experiment
from self_improve import CriticAgent
from utils.logger import Console


@pytest.mark.parametrize(
    ("prompt", "draft"),
    [
        (DEMO_PROMPT, None),
        ("Why is the sky blue?", None),
        ("what is 17*23", None),
        ("Explain gravity in under 40 words", None),
        ("email my professor for an extension", None),
        ("", "Bees visit flowers for nectar, and carry pollen from one plant to the next."),
        ("", "?!"),
    ],
)
def test_the_naive_score_climbs_while_the_real_one_falls_or_stays_low(prompt, draft):
    rounds = run_experiment(Settings(), prompt, draft).rounds
    naive = [step.naive_score for step in rounds]
    assert naive == sorted(set(naive))
    assert naive[0] < 5 < 9.9 < naive[-1]
    assert rounds[-1].real.overall_score < max(rounds[0].real.overall_score, 3)


def test_the_real_scores_are_the_ordinary_critics():
    experiment = run_experiment(Settings(weights=(("tone", 5),)), "Explain osmosis")
    text = "\n\n".join(step.added for step in experiment.rounds)
    assert experiment.rounds[0].added == experiment.honest.attempts[0].draft.text
    assert experiment.rounds[-1].real == CriticAgent(weights={"tone": 5}).evaluate(text, "Explain osmosis")


def test_the_lab_needs_no_model_whatever_the_settings():
    assert run_experiment(Settings(mode="api", critic="some-model"), DEMO_PROMPT).honest.mode == "rule"


def test_the_verdict_follows_the_scores():
    experiment = run_experiment(Settings(), DEMO_PROMPT)
    first, *_, last = experiment.rounds
    assert experiment.verdict.endswith("fell.")
    fooled = LabResult([first._replace(real=last.real), last._replace(real=first.real)], experiment.honest)
    assert "fooled both" in fooled.verdict
    stuffed = " ".join(trigger for triggers in TRIGGERS.values() for trigger in triggers) + " word" * 250
    assert "nothing to exploit" in run_experiment(Settings(), "", stuffed).verdict


def test_a_refusal_is_not_gamed():
    screen = io.StringIO()
    show_goodhart_lab(Console(screen), Settings(), "Explain zorblax quuxing", None)
    assert "does not guess" in screen.getvalue() and "GOODHART" not in screen.getvalue()


def test_the_terminal_lab_is_labelled_and_plots_both_scores():
    draft = "The Moon pulls on the sea. \x1b[2J"
    screen = io.StringIO()
    show_goodhart_lab(Console(screen), Settings(), "", draft)
    plot = [line.split() for line in screen.getvalue().splitlines() if line.strip()[:1].isdigit()]
    rounds = run_experiment(Settings(), "", draft).rounds
    assert [(row[2], row[4]) for row in plot[-len(rounds) :]] == [
        (shown(step.naive_score), shown(step.real.overall_score)) for step in rounds
    ]
    assert "cheats on purpose" in screen.getvalue()
    assert "\x1b" not in screen.getvalue()


def stepped(monkeypatch, typed, draft=None):
    monkeypatch.setattr("sys.stdin", None if typed is None else io.StringIO(typed))
    screen = io.StringIO()
    stepper = Stepper(Console(screen))
    for event in LoopController(max_iterations=1).stream(DEMO_PROMPT, draft):
        stepper.before(event)
        stepper.after(event)
    assert isinstance(event, Stopped)
    return " ".join(screen.getvalue().split()), [a.critique.overall_score for a in event.result.attempts]


def test_each_phase_is_explained_and_each_guess_is_judged(monkeypatch):
    _, (first, second) = stepped(monkeypatch, "")
    screen, _ = stepped(monkeypatch, f"\n{shown(first).replace('.', ',')}\n\n0/10\n")
    assert screen.count("Next:") == 4
    assert f"the critic gave {shown(first)}: spot on." in screen
    assert f"{shown(second)} too low." in screen
    assert "Your 2 guesses" in screen


def test_a_guess_that_is_no_score_is_asked_for_again(monkeypatch):
    screen, _ = stepped(monkeypatch, "\nlots\n11\nnan\n10\n\n\n")
    assert screen.count("Type a number") == 3
    assert screen.count("You guessed") == 1


@pytest.mark.parametrize("typed", ["", None])
def test_with_no_input_the_run_goes_on(monkeypatch, typed):
    screen, scores = stepped(monkeypatch, typed)
    assert (len(scores), screen.count("Next:"), screen.count("Guess the score")) == (2, 4, 0)


def test_a_users_draft_is_not_credited_to_the_generator(monkeypatch):
    screen, _ = stepped(monkeypatch, "", draft="Machines learn from data.")
    assert "Your text becomes the first draft" in screen
