"""What the experiment with a small model found: revisions that echo, run on, or leave a check failing."""

import pytest

from agents.improver.model_improver import ECHOED, STOOD_IN
from core.settings import Settings
from features.factory import build_loop
from tests.support.scripted import scripted_model
from utils.errors import ProviderError
from utils.providers.base import Reply
from utils.text.edits import apply_edits

QUESTION = "Why do leaves change color?"
PROMPT = f"{QUESTION} Wrap your entire response in double quotation marks."
FIRST = "Leaves change color because trees stop making chlorophyll."
FULLER = f"{FIRST} Yellow pigments in the leaves then show."
CUT_OFF = Reply("Leaves", problem="The reply was cut off.")
ECHO = f'"<request>\n{PROMPT}\n</request>\n\n{FIRST}"'


def run(prompt, *replies, iterations=1):
    settings = Settings(mode="api", model=scripted_model(replies), critic="rule", threshold=10)
    return build_loop(settings._replace(iterations=iterations)).run(prompt)


def test_code_repairs_what_the_models_revision_leaves_failing():
    result = run(PROMPT, FIRST, FULLER)
    assert result.final_response == f'"{FULLER}"' == apply_edits(FIRST, result.best.draft.changes)


@pytest.mark.parametrize("revision", [CUT_OFF, ECHO])
def test_code_stands_in_for_an_unusable_revision_and_says_so(revision):
    result = run(PROMPT, FIRST, revision)
    assert (result.final_response, result.best.draft.warnings) == (f'"{FIRST}"', (STOOD_IN,))


def test_after_a_rejected_revision_code_has_its_turn_with_no_call():
    result = run(f"{PROMPT} Include the keyword chlorophyll.", FIRST, "Leaves just do.", iterations=2)
    assert [attempt.accepted for attempt in result.attempts] == [True, False, True]
    assert result.final_response == f'"{FIRST}"' and len(result.task.call_log.calls) == 2


def test_an_echo_is_never_kept_and_a_failing_server_is_never_covered_up():
    _, echo = run(QUESTION, FIRST, ECHO).attempts
    assert (echo.draft.text, echo.accepted, echo.draft.warnings) == (FIRST, False, (ECHOED,))
    with pytest.raises(ProviderError, match="Bad key"):
        run(PROMPT, FIRST, ProviderError("Bad key."))
