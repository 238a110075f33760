"""A teacher's notes and three essays on them, all model-written."""

from tests.support.cli import ROOT

QUESTION = "What caused the First World War?"
NOTES, GOOD, MISTAKEN, INVENTED = (
    (ROOT / "samples/class" / name).read_text("utf-8").strip()
    for name in ("notes.md", "good.txt", "mistaken.txt", "invented.txt")
)
