"""The README and the docs say only what works. tests/classroom covers the lesson."""

import json
import re
import shlex
import shutil
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

import pytest

from cli.parser import COMMANDS
from cli.terminal.scores import show_bars
from self_improve import CriticAgent, LoopController
from tests.support.cli import ROOT, cli
from tests.support.critic_model import stand_in
from tests.support.files import docx
from utils.logger import Console

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = [page for page in PAGES if page.name != "classroom.md"]
# These need a model, a network, a repository or a person, and have tests of their own.
NEEDS_MORE = re.compile(
    r"--mode api|--search |--check-connection|--replay|--resume|^(serve|code|workflow (run|advance))\b"
)


def blocks(page, language=r"\w*"):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```$", page.read_text("utf-8"))


def commands(page):
    found = re.findall(r'(?m)^(?:echo "(.*)" \| )?python main\.py (.*)', "\n".join(blocks(page)))
    return [(stdin, shlex.split(line, comments=True)) for stdin, line in found]


@pytest.fixture
def users_files():
    shutil.copytree(ROOT / "samples", "samples")
    shutil.copytree(ROOT / "agents/notes/biology", "notes")
    for name in ("essay.md", "notes.md"):
        shutil.copy("samples/essay.md", name)
    Path("planet.json").write_text('{"type": "object", "required": ["name"]}')
    Path("mars.json").write_text('{"name": "Mars"}')
    Path("my_linter.py").write_text("")
    Path("prompts.txt").write_text("Explain gravity\n")
    Path("essays.csv").write_text("id,draft\n1,We met in order to talk.\n")
    Path("handout.docx").write_bytes(docx("<p><r><t>Osmosis moves water.</t></r></p>"))
    shutil.copy("handout.docx", "essay.docx")
    cli("--demo")


@pytest.mark.parametrize("page", [page for page in MANUAL if commands(page)], ids=lambda page: page.name)
def test_every_command_works(page, users_files):
    for stdin, words in commands(page):
        if NEEDS_MORE.search(" ".join(words)):
            action = (
                words[:2] if words[0] in ("code", "workflow") else words[:1] if words[0] in COMMANDS else []
            )
            known = re.findall(r"--?[a-z][\w-]*", cli(*action, "--help" if action else "--help-all").out)
            assert {word for word in words if word.startswith("-")} <= set(known), words
        else:
            ran = cli(*(word.replace("HISTORY", "output/history.json") for word in words), stdin=stdin)
            assert ran.code == 0 and ran.out, (words, ran.err)


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)
def test_every_program_on_the_public_api_works(page, users_files):
    for code in blocks(page, "python"):
        if "from self_improve import" in code:
            exec(code, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    text = re.sub(r"(?ms)^```.*?^```$|`[^`\n]*`", "", page.read_text("utf-8"))
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_the_readme_links_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert not [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme]


def test_the_readme_shows_the_demos_real_output(monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    screen = iter(cli("--demo").out.splitlines())
    shown = [line for line in blocks(PAGES[0], "text")[0].splitlines() if line.strip() not in ("", "...")]
    assert len(shown) > 10 and not [line for line in shown if line not in screen]


def test_the_readmes_extension_adds_a_sixth_dimension_everywhere():
    example = {}
    exec(blocks(PAGES[0], "python")[0], example)
    result = example["result"]
    assert result.final_response == "Please send Maya the budget by 3 March."
    assert [entry["scores"]["kindness"] for entry in result.to_dict()["iterations"]] == [7, 10]

    with redirect_stdout(StringIO()) as bars:
        show_bars(Console(), result.best.critique)
    assert len(bars.getvalue().splitlines()) == 6 and "Kindness" in bars.getvalue()

    Path("run.json").write_text(json.dumps(result.to_dict()))
    cli("report", "run.json", "-o", "run.md")
    assert "Kindness" in Path("run.md").read_text("utf-8")

    model = stand_in([], [7])
    CriticAgent("api", model=model, dimensions=example["loop"].critic.rubric.dimensions[5:]).evaluate(
        "Hello."
    )
    assert "kindness" in model.provider.requests[0].schema["properties"]["scores"]["required"]

    own_model_calls = example["with_my_model"].run(draft="We met.").to_dict()["calls"]
    assert own_model_calls[0]["model"] == "MyModel"


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_has_an_example_and_a_mistyped_flag_gets_a_suggestion(command):
    overview = cli(command, "--help").out
    actions = re.findall(r"(?m)^  ([a-z]+) ", overview.partition("actions:")[2].partition("\n\n")[0])
    for words in [[command, action] for action in actions] or [[command]]:
        assert "examples:\n  python main.py" in cli(*words, "--help").out
        assert "Did you mean --help" in cli(*words, "--hepl").err


def test_the_readmes_before_and_after_is_a_real_run():
    before = (ROOT / "samples/weak.md").read_text("utf-8").strip()
    result, readme = LoopController().run(draft=before), PAGES[0].read_text("utf-8")
    assert f"| {before} | {result.final_response} |" in readme
    first, last = re.findall(r"Scores: (\S+) → (\S+)", cli("--draft", "-", stdin=before).screen)[0]
    assert f"Before: {first} | After: {last}" in readme
