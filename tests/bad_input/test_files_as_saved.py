"""A file reads like a clean one, or the message names the cause."""

import json
import zipfile

import pytest

from features.batch import rows, tables, text_file
from features.batch.rows import Sheet
from tests.support.cli import ROOT, cli
from tests.support.files import docx, saved
from utils.env_file import read_env_file
from utils.errors import InputError

STRICT_WORD = "http://purl.oclc.org/ooxml/wordprocessingml/main"
SENTENCE = "Moss is a well-known plant."
RUN = f"<r><t>{SENTENCE}</t></r>"
BOX = f"<txbxContent><p>{RUN}</p></txbxContent>"


def one_paragraph(runs=RUN, **how):
    return docx(f"<p>{runs}</p>", **how)


WORD_DOCUMENTS = {
    "strict": one_paragraph(namespace=STRICT_WORD),
    "numbered part": one_paragraph(part="word/document2.xml"),
    "not compressed": one_paragraph(method=zipfile.ZIP_STORED),
    "tracked move": one_paragraph(f"<moveFrom>{RUN}</moveFrom><moveTo>{RUN}</moveTo>"),
    "text box": one_paragraph(f"<r><mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback></r>"),
    "signs": one_paragraph("<r><t>Moss is a</t><cr/><t>well</t><noBreakHyphen/><t>known plant.</t></r>"),
}


@pytest.mark.parametrize("document", WORD_DOCUMENTS.values(), ids=WORD_DOCUMENTS)
def test_word_documents(document):
    assert cli("--draft", saved("a.docx", document), "--iterations", 0, "--quiet").out.strip() == SENTENCE


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (one_paragraph(method=zipfile.ZIP_BZIP2), "not a readable Word document"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500), "password"),
    ],
    ids=["packed so that its size cannot be bounded", "locked"],
)
def test_word_documents_that_are_refused(document, cause):
    ran = cli("--draft", saved("a.docx", document))
    assert ran.code == 2 and cause in ran.err


@pytest.mark.parametrize("written", ["caf\xe9", "cafe\u0301"], ids=ascii)
@pytest.mark.parametrize("typed", ["CAF\xc9", "cafe\u0301"], ids=ascii)
def test_an_accent_in_either_form_meets_a_check(written, typed):
    def passes(*flags):
        return (
            cli("score", saved("a.md", f"We met at the {written} today."), "--fail-under", 0, *flags).code
            == 0
        )

    assert passes("--require", typed) and not passes("--forbid", typed) and passes("--forbid", "cafe")


@pytest.mark.parametrize("line", ['set "SELF_IMPROVE_THRESHOLD=9"', "\u200bSELF_IMPROVE_THRESHOLD=9\u200b"])
def test_env_lines(line):
    others = "# SELF_IMPROVE_MODE api\nexport OPENAI_API_KEY\nsource other.sh\n"
    assert read_env_file(saved(".env", others + line)) == {"SELF_IMPROVE_THRESHOLD": "9"}


@pytest.mark.parametrize(
    "line", ["SELF_IMPROVE_THRESHOLD 9", "self-improve-threshold=9", "setx TAVILY_API_KEY hidden"]
)
def test_an_env_line_of_ours_that_sets_nothing_is_named_without_its_value(line):
    saved(".env", f"OTHER=1\n{line}\n")
    ran = cli("--demo")
    assert ran.code == 2 and "Line 2 of .env does not set" in ran.err and "hidden" not in ran.err


@pytest.mark.parametrize("path", [r"C:\Users\me", r"D:\docs"])
def test_a_windows_path_in_toml_gets_its_remedy(path):
    saved("self-improve.toml", f'sources = "{path}"')
    assert "'single quotes'" in cli("--demo").err


def test_a_columns_name_may_have_two_lines():
    [row] = Sheet(saved("a.csv", 'Term 1\nprompt,"Teacher\ncomment"\nWhat is DNA?,Good\n'))
    assert (row.line, row.cells) == (4, {"prompt": "What is DNA?", "Teacher\ncomment": "Good"})


def test_stray_quotation_marks_do_not_make_each_row_read_the_rest_again(monkeypatch):
    reader, read = tables.csv.reader, []
    monkeypatch.setattr(
        tables.csv, "reader", lambda lines, **how: reader((read.append(n) or n for n in lines), **how)
    )
    sheet = Sheet(saved("a.csv", "id,prompt\n" + '1,a","b\n' * 1000))
    assert sheet.size == 1000 and len(read) < 5000


@pytest.mark.parametrize(
    ("module", "limit", "cause"),
    [
        (text_file, "LONGEST_LINE", "Line 2 of a.csv is over the limit of 12 characters"),
        (rows, "MOST_ROWS", "over the limit of 12 rows"),
        (rows, "MOST_COLUMNS", "over the limit of 12 columns"),
    ],
)
def test_limits_on_rows(module, limit, cause, monkeypatch):
    name = saved("a.csv", "Term 1\nprompt," + ",".join("abcdefghijkl") + "\n" + "Why?\n" * 13)
    assert Sheet(name).size == 13
    monkeypatch.setattr(module, limit, 12)
    with pytest.raises(InputError, match=cause):
        Sheet(name)


def test_small_files_that_would_fill_the_memory():
    assert "limit of 3,000,000 opening brackets" in cli("report", saved("a.json", "[]," * 3_000_001)).err
    assert "limit of 1 MB" in cli("--demo", "--rubric", saved("a.toml", "\n" * 1_000_001)).err


def frozen(name):
    return json.loads((ROOT / "tests/frozen" / name).read_bytes())


@pytest.mark.parametrize(("version", "remedy"), [(2, "Upgrade"), ("1", "damaged"), (None, "damaged")])
def test_only_a_later_format_asks_for_an_upgrade(version, remedy):
    history = frozen("history-v1.json") | {"format_version": version}
    assert remedy in cli("report", saved("a.json", json.dumps(history))).err


@pytest.mark.parametrize("damage", [{"arm": []}, {"solved": ""}, {"cost": "1"}, {"seconds": 10**400}])
def test_damaged_results_of_a_bench(damage):
    results = frozen("coding-bench-v1.json")
    results["trials"][-1] |= damage
    saved("output/code-bench/bench-1/results.json", json.dumps(results))
    assert "is damaged" in cli("code", "report", "bench-1").err


@pytest.mark.parametrize("stage", ["a\0b", "\ud800"], ids=ascii)
def test_a_workflows_step_that_cannot_name_a_file(stage):
    cli("workflow", "init", "--task", "Write.")
    state = frozen("workflow-state-v1.json")
    state["steps"][-1]["stage"] = stage
    saved(".self-improve/workflow/state.json", json.dumps(state))
    assert "is damaged" in cli("workflow", "status").err and cli("workflow", "reset").code == 0
