import pytest

from agents.request.request import read_request


@pytest.mark.parametrize(
    ("prompt", "kinds"),
    [
        ("Explain tides, covering what they are, how they work, and why they matter.",
         ["explanation", "definition", "mechanism", "importance"]),
        ("what is DNA? who discovered it?", ["definition", "person"]),
        ("In 1914, who ruled Russia?", ["person"]),
        ("When water boils, what does it turn into?", ["fact"]),
        ("How are cats and dogs different", ["comparison"]),
        ("what do mitochondria do", ["mechanism"]),
        ("why do we need sleep", ["importance"]),
        ("", []),
    ],
)  # fmt: skip
def test_parts(prompt, kinds):
    assert [part.kind for part in read_request(prompt).parts] == kinds


@pytest.mark.parametrize(
    "prompt", ["explain gravity like I'm 5", "Explain gravity to a six-year-old", "eli5 gravity"]
)
def test_the_audience_is_not_the_subject(prompt):
    request = read_request(prompt)
    assert (request.audience, request.parts[0].terms) == ("child", ["gravity"])
