import os
import random
import shutil
import sys
from pathlib import Path

import pytest

from tests.support import needs
from tests.support.cli import ROOT, cli, cli_process
from tests.support.village import PAGES, TWO_HOPS, write_notes
from utils.cache_folder import cache_folder
from utils.errors import InputError
from utils.search import collect
from utils.search.index import Index
from utils.search.keys import keys
from utils.search.library import Library
from utils.search.note import Note
from utils.search.stored import StoredIndex


@pytest.fixture
def reads(monkeypatch):
    """The names of the files that get read, with three files counting as a large folder."""
    names, read_bytes = [], collect.read_bytes
    monkeypatch.setattr(collect, "LARGE_FILES", 3)
    monkeypatch.setattr(
        collect, "read_bytes", lambda path, what: names.append(Path(path).stem) or read_bytes(path, what)
    )
    return names


def titles(query):
    return [passage.title for passage in Library("notes").search(query)]


def stored():
    return list(cache_folder("indexes").glob("*"))


def test_a_small_folder_leaves_nothing_on_disk():
    write_notes()
    assert titles("arches") == ["Quill Bridge"] and not stored()


def test_only_what_changed_is_read_again(reads):
    write_notes()
    assert titles("arches") == ["Quill Bridge"] and len(reads) == len(PAGES)
    assert titles("arches") == ["Quill Bridge"] and len(reads) == len(PAGES)
    reads.clear()
    write_notes({"Honey": "Honey is stored under arches.", "Wax": "Wax seals honey."})
    Path("notes/Quill Bridge.md").unlink()
    assert titles("arches") == ["Honey"] and titles("nectar") == [] and reads == ["Honey", "Wax"]
    assert len(stored()) == 1


def test_after_any_edits_it_answers_as_a_new_index_would(reads):
    generator, vocabulary = random.Random(0), " ".join(PAGES.values()).split()
    write_notes()
    for _ in range(25):
        name = f"note {generator.randrange(6)}"
        write_notes({name: " ".join(generator.choices(vocabulary, k=12))})
        Path(f"notes/note {generator.randrange(12)}.md").unlink(missing_ok=True)
        library, wanted = Library("notes"), keys(" ".join(generator.choices(vocabulary, k=4)))
        fresh = Index(Note(str(path), path.read_text("utf-8")) for path in Path("notes").iterdir())
        assert sorted(library.index.holding(wanted, 99)) == sorted(fresh.holding(wanted, 99))
        assert list(map(library.index.rarity, wanted)) == list(map(fresh.rarity, wanted))


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:5000], lambda b: b.replace(b"arches", b"arXhes")]
)
def test_a_damaged_index_is_rebuilt(reads, damage):
    write_notes()
    titles("arches")
    stored()[0].write_bytes(damage(stored()[0].read_bytes()))
    assert "five arches" in Library("notes").search("arches")[0].text and len(reads) == 2 * len(PAGES)
    assert titles("arches") and len(reads) == 2 * len(PAGES)


def test_a_cache_that_cannot_be_written_costs_only_time(reads):
    Path(os.environ["XDG_CACHE_HOME"]).write_text("a file, not a folder")
    assert "Oxwater" in cli("research", TWO_HOPS, "--sources", write_notes(), "--quiet").out


def test_the_plain_loop_answers_from_a_stored_index(reads):
    answers = [
        cli("Explain Quill Bridge", "--sources", write_notes() if n else "notes", "-q").out for n in (1, 0)
    ]
    assert answers[0] == answers[1] and "stone bridge" in answers[0] and len(reads) == len(PAGES)


def test_the_frozen_index_opens_and_matches_one_built_today():
    """If this fails after a change to keys or passages, raise FORMAT_VERSION and freeze a new sample."""
    [sample] = (ROOT / "tests/frozen/index-v2").iterdir()
    index, today = StoredIndex([]), Library(write_notes()).index
    assert index.load(Path(shutil.copy(sample, ".")))
    for key in keys(" ".join(PAGES.values())):
        assert [p.text for p in index.holding([key], 9)] == [p.text for p in today.holding([key], 9)] != []


def test_an_index_of_an_earlier_format_is_rebuilt_from_its_files(reads):
    [sample] = (ROOT / "tests/frozen/index-v1").iterdir()
    write_notes()
    titles("arches")
    shutil.copy(sample, *stored())
    assert titles("arches") == ["Quill Bridge"] and len(reads) == 2 * len(PAGES)


def pdf(*lines):
    """The smallest PDF with these lines of text."""
    text = f"BT /F1 11 Tf 14 TL 50 700 Td {' '.join(f'({line}) Tj T*' for line in lines)} ET"
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R "
        "/Resources << /Font << /F1 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >> >>",
        f"<< /Length {len(text)} >>\nstream\n{text}\nendstream",
    ]
    body, table = "%PDF-1.4\n", "xref\n0 5\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    return f"{body}{table}trailer\n<< /Size 5 /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF\n".encode()


def test_a_pdf_is_read_as_paragraphs():
    needs.package("pypdf")
    lines = (
        "Weirs",
        "A weir is a low dam that raises the level of a river up-",
        "stream of it.",
        "Eels climb over it.",
    )
    Path("weirs.PDF").write_bytes(pdf(*lines))
    assert [passage.text for passage in Library("weirs.PDF").notes[0].passages] == [
        "Weirs",
        "A weir is a low dam that raises the level of a river upstream of it.",
        "Eels climb over it.",
    ]


@pytest.mark.parametrize(
    "raised", ["/F1 7 Tf 0 4 Td (6) Tj /F1 11 Tf 4 -4 Td", "/F1 7 Tf 4 Ts (6) Tj /F1 11 Tf 0 Ts"]
)
def test_an_exponent_in_a_pdf_stays_one(raised):
    needs.package("pypdf")
    Path("lab.pdf").write_bytes(pdf(f"A flask holds 10) Tj {raised} ( cells."))
    assert [passage.text for passage in Library("lab.pdf").notes[0].passages] == ["A flask holds 10⁶ cells."]


def test_a_pdf_with_an_empty_password_opens_or_names_the_package_that_it_needs():
    needs.package("cryptography")
    Path("weirs.pdf").write_bytes(pdf("A weir is a low dam."))
    writer = needs.package("pypdf").PdfWriter(clone_from="weirs.pdf")
    writer.encrypt("", "owner", algorithm="AES-256")
    writer.write("weirs.pdf")
    assert Library("weirs.pdf").search("weir")
    for package in ("cryptography", "Crypto"):
        Path(f"{package}.py").write_text("raise ImportError")
    ran = cli_process("weir", "--sources", "weirs.pdf", env={**os.environ, "PYTHONPATH": os.getcwd()})
    assert ran.code == 2 and 'pip install "pypdf[crypto]"' in ran.err


def test_a_scanned_damaged_or_locked_pdf_says_so():
    writer = needs.package("pypdf").PdfWriter()
    writer.add_blank_page(100, 100)
    writer.write("scan.pdf")
    writer.encrypt("secret")
    writer.write("locked.pdf")
    Path("damaged.pdf").write_bytes(pdf("Text")[:60])
    for name, cause in (("scan", "OCR"), ("locked", "password"), ("damaged", "not a readable PDF")):
        with pytest.raises(InputError, match=cause):
            Library(f"{name}.pdf").topics()


def test_without_pypdf_a_pdf_is_skipped_with_the_remedy(monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdf", None)
    Path(write_notes(), "weirs.pdf").write_bytes(pdf("A weir is a low dam."))
    ran = cli("research", TWO_HOPS, "--sources", "notes")
    assert ran.code == 0 and "pip install pypdf" in ran.screen
    assert cli("research", "What is a weir?", "--sources", "notes/weirs.pdf").code == 2
