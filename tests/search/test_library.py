import os
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.files import docx, saved
from utils.errors import InputError
from utils.search import collect
from utils.search.library import Library


def save(name, content):
    return saved(Path("notes", name), content)


def texts(name, content):
    return [passage.text for passage in Library([save(name, content)]).notes[0].passages]


def test_a_passage_knows_where_it_is_from():
    path = save("birds.md", "# Birds\n\nBirds have feathers.\n\n## Flight\n\nSwifts sleep in the air.\n")
    assert Library(["notes"]).search("sleeping swift", 5) == [
        ("Birds", str(path), "Flight", "Swifts sleep in the air.")
    ]


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_encoding_line_end_and_letter_case(codec):
    save("Menu_card.TXT", "The café opens at nine.\r\n\r\nIt shuts at five.".encode(codec))
    [passage] = Library(["notes"]).search("cafe", 5)
    assert (passage.title, passage.text) == ("Menu card", "The café opens at nine.")


@pytest.mark.parametrize(
    "aliases", ["ML, stat learning", '["ML", "stat learning"]', "\n  - ML\n  - stat learning"]
)
def test_aliases_in_front_matter(aliases):
    save("a.md", f"---\naliases: {aliases}\n---\n# Machine learning\n\nIt learns.")
    assert Library(["notes"]).notes[0].names == ("Machine learning", "ML", "stat learning")


def test_code_is_kept_as_it_is_but_for_control_codes():
    body = "Try this:\n\n```python\nif a[1]:\n    print('*x*')\x1b[2J\n```\n"
    assert texts("a.md", body) == [body.replace("\x1b[2J", "").strip()]


def test_a_page_loses_its_scripts_and_menus():
    page = (
        "<title>Owls</title><nav>Home</nav><script>let a = 1</script><![odd[ x ]]>"
        "<p>Owls hunt <b>mice</b> &amp; voles.<sup>[4]</sup><ul><li><p>Barn owl</p><li>Little owl</ul>"
    )
    assert texts("x.HTML", page) == ["Owls hunt mice & voles.", "- Barn owl\n- Little owl"]
    assert Library(["notes"]).topics() == {"notes": ["Owls"]}


def test_a_word_document():
    heading = '<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>Frogs</w:t></w:r></w:p>'
    save("x.docx", docx(f"{heading}<w:p><w:r><w:t>Frogs lay sp</w:t></w:r><w:r><w:t>awn.</w:t></w:r></w:p>"))
    [passage] = Library(["notes"]).search("spawn", 5)
    assert (passage.title, passage.text) == ("Frogs", "Frogs lay spawn.")


def test_a_row_of_a_table_stays_together():
    rows = (("Team", "Budget"), ("Repairs", "90 euros"))
    markdown = "| Team | Budget |\n|---|--:|\n| **Repairs** | 90 euros |\n| Food | |\n"
    assert texts("a.md", markdown) == ["- Team: Repairs, Budget: 90 euros\n- Team: Food"]
    page = "<tr><th>Team<th>Budget<tr>\n <td> Repairs </td>\n <td> 90 euros </td>"
    word = "".join(
        "<w:tr>"
        + "".join(f"<w:tc><w:p><w:r><w:t>{cell}</w:t></w:r></w:p></w:tc>" for cell in row)
        + "</w:tr>"
        for row in rows
    )
    assert texts("a.html", f"<table>{page}</table>") == ["- Team: Repairs, Budget: 90 euros"]
    assert texts("a.docx", docx(f"<w:tbl>{word}</w:tbl>")) == ["- Team: Repairs, Budget: 90 euros"]


@pytest.mark.parametrize(
    ("source", "prose"),
    [
        ("Paris is old.[3] It is big [12, 14].[^a]", "Paris is old. It is big."),
        ("Rome fell[2][citation needed].", "Rome fell."),
        ("See [the **red** book](http://x.test) ![a](b.png)now.", "See the red book now."),
        ("Use `items[1]` and `a*b*c`.", "Use `items[1]` and `a*b*c`."),
        ("Plain \x1b[31mred\x1b[0m text, with enough words in it to be read as text.", None),
    ],
)
def test_a_sources_own_markup_is_dropped(source, prose):
    assert texts("a.md", source) == [prose or "Plain red text, with enough words in it to be read as text."]


def test_an_endless_paragraph_is_cut_between_sentences():
    pieces = texts("a.txt", "The river runs past the mill. " * 500)
    assert len(pieces) > 1
    assert " ".join(pieces) == ("The river runs past the mill. " * 500).strip()


def test_what_is_skipped_is_named():
    save("good.md", "Moss likes shade.")
    unwanted = {
        "photo.png": b"\x89PNG",
        "binary.txt": b"\0\1\2\3\0\0\7",
        "empty.md": "\n",
        "broken.docx": "not a zip",
        ".git/a.md": "Moss is hidden.",
        "out/answer.md": "Moss was our answer.",
        "old/history.json": "{}",
        "old/runs/answer.md": "Moss was our old answer.",
        "copy.txt": '{"format_version": 1, "session_metadata": {"prompt": "moss"}}',
        "report.html": f'<head>{collect.REPORT_MARK}"></head><p>Moss report.',
    }
    for name, content in unwanted.items():
        save(name, content)
    library = Library(["notes"], ignore=["notes/out"])
    assert [passage.text for passage in library.search("moss", 9)] == ["Moss likes shade."]
    for name in unwanted:
        assert any(os.path.join("notes", name.split("/")[0]) in line for line in library.skipped), name


@pytest.mark.skipif(os.name == "nt", reason="Making a link needs a privilege on Windows.")
def test_a_broken_link_and_a_loop_of_links_are_named():
    save("good.md", "Moss likes shade.")
    for name, target in (("broken.md", "gone.md"), ("loop.md", "loop.md")):
        Path("notes", name).symlink_to(target)
    assert Library(["notes"]).skipped == [
        f"Skipped notes/{name}: it is a link to nothing." for name in ("broken.md", "loop.md")
    ]


def test_a_file_reached_twice_is_read_once():
    path = save("a.md", "Moss likes shade.")
    assert len(Library(["notes", path, path.resolve()]).notes) == 1


def test_a_missing_path_is_refused_at_once():
    with pytest.raises(InputError, match="nowhere does not exist"):
        Library(["nowhere"])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"\x89PNG\0\0", "not plain text"),
        ("a.odt", b"PK", "nothing to read"),
        ("a.md", b"  ", "nothing to read"),
        ("a.docx", b"PK", "not a readable Word document"),
        ("a.docx", docx("&a;", '<!DOCTYPE d [<!ENTITY a "aaaa">]>'), "not a readable Word document"),
    ],
    ids=["binary", "other format", "blank", "cut off", "entities"],
)
def test_an_unusable_named_file(name, content, cause):
    with pytest.raises(InputError, match=cause):
        Library([save(name, content)]).topics()


def test_a_small_word_document_that_unpacks_past_the_limit():
    with pytest.raises(InputError, match="unpacks to over the limit"):
        Library([save("a.docx", docx(" " * 50_000_001))]).topics()


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_TOTAL_BYTES"])
def test_too_much_in_all(limit, monkeypatch):
    monkeypatch.setattr(collect, limit, 1)
    save("a.md", "One."), save("b.md", "Two.")
    with pytest.raises(InputError, match="over the limit"):
        Library(["notes"]).topics()


def test_a_query_is_never_syntax():
    save("a.md", "Moss likes shade.")
    library, choose = Library(["notes"]), random.Random(1).choices
    pieces = [
        '"',
        "*",
        "NEAR(",
        "NOT",
        "AND",
        "text:",
        "^",
        "-",
        "{",
        "'",
        "\0",
        "\ud800",
        "c++",
        "ﾞ",
        "½",
        " ",
    ]
    for _ in range(300):
        assert len(library.search("moss " + "".join(choose(pieces, k=6)), 3)) == 1


def test_c_and_its_relatives_are_different_words():
    for number, name in enumerate(["C", "C++", "C#"]):
        save(f"{number}.md", f"{name} is a language.")
    assert [passage.text for passage in Library(["notes"]).search("c++", 5)] == ["C++ is a language."]


def test_threads_share_one_reading_of_the_files():
    path = save("a.md", "Moss likes shade.")
    library = Library(["notes"])
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(library.search, ["moss"] * 50))
    path.unlink()
    assert found == [library.search("moss")] * 50
    assert found[0]


def test_the_built_in_notes_can_be_named_beside_others():
    save("a.md", "# Moss\n\nMoss likes shade.")
    topics = Library(["builtin", "notes"]).topics()
    assert "Gravity" in topics["physics"]
    assert topics.pop("notes") == ["Moss"]
    assert topics == Library().topics()


def test_a_word_document_of_millions_of_tiny_tags_is_refused():
    with pytest.raises(InputError, match="limit of 3,000,000 tags"):
        Library([save("a.docx", docx("<w:p/>" * 3_000_000))]).topics()
