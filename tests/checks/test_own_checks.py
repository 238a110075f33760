import sys

import pytest

from agents.checks.demands import read_checks
from agents.checks.own import own_checks
from utils.errors import InputError


def verdicts(checks, text):
    return {check.name: check.run(text).passed for check in checks}


def python(code):
    return f'"{sys.executable}" -c "{code}"'


def test_limits_and_words():
    checks = own_checks(max_words=3, require=["C++"], forbid=["cat"])
    assert verdicts(checks, "c++ has categories") == {
        "own-max-words": True,
        "own-require-c": True,
        "own-forbid-cat": True,
    }
    assert not any(verdicts(checks, "The Cat likes C.").values())


def test_names_do_not_clash():
    checks = read_checks("Use at most 9 words.") + own_checks(5, functions=[lambda _: True, lambda _: False])
    assert len({check.name for check in checks}) == 4


@pytest.mark.parametrize(
    "arguments",
    [
        {"max_words": 0},
        {"max_words": "5"},
        {"max_words": True},
        {"require": [" "]},
        {"forbid": [3]},
        {"require": ["black cat"], "forbid": ["Cat"]},
        {"commands": [""]},
        {"commands": ["true"], "timeout": 0},
        {"functions": ["len"]},
    ],
)
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(InputError):
        own_checks(**arguments)


@pytest.mark.parametrize(
    ("verdict", "passed"), [(True, True), (None, True), (False, False), ("Too dry.", False)]
)
def test_a_function_gives_the_verdict(verdict, passed):
    result = own_checks(functions=[lambda _: verdict])[0].run("Text.")
    assert result.passed == passed
    assert (result.reason == "Too dry.") == isinstance(verdict, str)


@pytest.mark.parametrize(
    ("function", "cause"),
    [(abs, "raised TypeError"), (len, "returned 5"), (list, "returned a value of type list")],
)
def test_a_broken_function_is_named(function, cause):
    with pytest.raises(InputError, match=f"{function.__name__} {cause}"):
        own_checks(functions=[function])[0].run("Text.")


def test_a_command_reads_the_draft_and_its_output_is_the_feedback():
    (check,) = own_checks(commands=[python("import sys; sys.exit(0 if 'é' in input() else 'No accent.')")])
    assert check.run("café").passed
    assert check.run("cafe")[1:3] == (False, "No accent.")


def test_a_command_that_hangs_fails():
    (check,) = own_checks(commands=[python("import time; time.sleep(60)")], timeout=0.2)
    assert "did not finish in 0.2 seconds" in check.run("Text.").reason


def test_a_missing_command_is_an_input_error():
    with pytest.raises(InputError, match="Cannot run the check"):
        own_checks(commands=["no-such-checker-program"])[0].run("Text.")
