"""The recordings of a real model show what their titles say, with no key and no SDK."""

import pytest

from features import recordings
from tests.support.cli import cli

SHOWN = {
    "repair": "Scores: 5.0 → 10.0",
    "rejected": "Revision rejected. It breaks a check that passed.",
    "caught": "In both orders, it chose the draft that came second.",
}


@pytest.mark.parametrize("name", recordings.shipped())
def test_a_recording_plays_and_is_labelled(name):
    ran = cli("--replay", name)
    screen = " ".join(ran.screen.split())
    assert ran.code == 0 and SHOWN[name] in screen and "REPLAY" in screen
    assert "SmolLM2-1.7B" in screen
    assert screen.index("[IMPROVER]") < screen.index("improver call")


def test_an_unknown_name_lists_the_recordings():
    ran = cli("--replay", "repairs")
    assert ran.code == 2 and all(name in ran.err for name in SHOWN)
