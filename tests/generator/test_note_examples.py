"""The Python in the built-in notes is run, and prints what the notes say that it prints."""

import re
from pathlib import Path

import pytest

from utils.search.library import Library

NOTES = {Path(note.location).stem: Path(note.location).read_text("utf-8") for note in Library().notes}
PROGRAM = re.compile(
    r"(?:types `(?P<typed>[^`]+)`[^`\n]+)?prints `(?P<output>[^`]+)`:\n\n```python\n(?P<code>[^`]+)```"
)
ONE_LINE = re.compile(r"`(?P<code>[^`\n]+)` prints `(?P<output>[^`]+)`")
EXAMPLES = [
    pytest.param(example.groupdict(), id=name)
    for name, text in NOTES.items()
    for example in (*PROGRAM.finditer(text), *ONE_LINE.finditer(text))
]


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_prints_what_its_note_says(example, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    exec(example["code"], {"input": lambda prompt: example["typed"]})
    assert capsys.readouterr().out.strip() == example["output"]


def test_no_program_or_claimed_output_goes_unchecked():
    everything = "\n".join(NOTES.values())
    assert everything.count("```") / 2 == len(PROGRAM.findall(everything)) >= 20
    assert everything.count("prints `") == len(EXAMPLES)
