"""LESSONS.md belongs to its readers: what it says counts, and we change no more of it than we must."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from features.home import HOME, found_above, inside
from features.lessons.lesson import Lesson
from features.lessons.record import read_record
from utils.encoding import Encoding, decode
from utils.errors import InputError
from utils.files import read_bytes, write_atomically
from utils.text.blocks import split_blocks
from utils.text.edits import Edit, apply_edits
from utils.wording import counted

PAGE = HOME / "LESSONS.md"
LONGEST_ADVICE = 400
RUNS_NAMED = 2
NEW_PAGE = """# Lessons

Each bullet is advice for the role above it. Reword, move or delete any, or add your own:
`lessons distill` and `lessons learn` keep your changes.
The comment at the end of a bullet is its id.
"""

_ID = re.compile(r"<!--\s*([\w-]{1,80}/[\w-]{1,80})\s*-->")
_EVIDENCE = re.compile(r"\((?:seen in [\d,]+ runs?(?::[^()]{0,400})?|tried on \d+ other rows [^()]{0,400})\)")
_COMMENT = re.compile(r"<!--.{0,1000}?-->")
_MARKUP = re.compile(r"<(?=[!/?a-zA-Z])|`{3,}|~{3,}")


class _Bullet(NamedTuple):
    id: str
    role: str
    advice: str
    start: int
    end: int


class LessonsPage:
    def __init__(self) -> None:
        self.text, self._encoding = NEW_PAGE, Encoding()
        self.exists = PAGE.exists()
        if self.exists:
            self.text, self._encoding = decode(read_bytes(inside(HOME, PAGE.name)), str(PAGE))
        self._bullets: list[_Bullet] = []
        self._section_ends: dict[str, int] = {}
        self._read()

    def lessons(self, record: Mapping[str, Lesson]) -> list[Lesson]:
        """The page's words, with the record's evidence."""
        return [
            record.get(id, Lesson(id, role, advice))._replace(role=role, advice=advice, deleted=False)
            for id, role, advice, _, _ in self._bullets
        ]

    def write(self, lessons: Mapping[str, Lesson]) -> None:
        """Bring the bullets that have an id up to date, and add those that are missing."""
        edits = [self._edit(bullet, lessons[bullet.id]) for bullet in self._bullets if bullet.id in lessons]
        present = {bullet.id for bullet in self._bullets}
        additions: dict[str, str] = {}
        for lesson in lessons.values():
            if not lesson.deleted and lesson.id not in present:
                additions[lesson.role] = additions.get(lesson.role, "") + f"\n- {_wording(lesson)}"
        list_ends, new_sections = {bullet.end for bullet in self._bullets}, ""
        for role, bullets in additions.items():
            if (end := self._section_ends.get(role)) is None:
                new_sections += f"\n## {role}\n{bullets}\n"
            else:
                edits.append(Edit(end, end, bullets if end in list_ends else f"\n{bullets}", ""))
        text = apply_edits(self.text, edits).removesuffix("\n") + "\n" + new_sections
        write_atomically(inside(HOME, PAGE.name), self._encoding.encode(text))

    def _edit(self, bullet: _Bullet, lesson: Lesson) -> Edit:
        if lesson.deleted:
            return Edit(max(self.text.rfind("\n", 0, bullet.start), 0), bullet.end, "", "")
        return Edit(bullet.start, bullet.end, self._updated(bullet, lesson), "")

    def _updated(self, bullet: _Bullet, lesson: Lesson) -> str:
        old = self.text[bullet.start : bullet.end]
        if lesson.advice != bullet.advice:
            return _wording(lesson)
        return _EVIDENCE.sub(lambda _: f"({evidence(lesson)})", old) if lesson.seen else old

    def _read(self) -> None:
        role, is_in_a_section = "", False
        ids: set[str] = set()
        for block in split_blocks(self.text):
            body = " ".join(self.text[block.body : block.end].split())
            marks = self.text[block.start : block.body].strip()
            if block.kind == "heading" and not (is_in_a_section and len(marks) not in (1, 2)):
                role, is_in_a_section = body.strip("#*_`: ").lower(), marks == "##"
            elif block.kind == "item" and (advice := _advice_in(body)):
                id = marker[1] if (marker := _ID.search(body)) and marker[1] not in ids else ""
                ids.add(id)  # a copy of a bullet is the person's own
                self._bullets.append(_Bullet(id, role, advice, block.body, block.end))
            if block.kind in ("heading", "item", "paragraph"):
                self._section_ends[role] = block.end


def read_lessons() -> list[Lesson]:
    return LessonsPage().lessons(read_record())


def required_lessons() -> list[Lesson]:
    if not PAGE.exists():
        remedy = found_above(PAGE) or "Run `lessons distill` or `lessons learn` first."
        raise InputError(f"There are no lessons: {PAGE} does not exist.", remedy)
    return read_lessons()


def evidence(lesson: Lesson) -> str:
    if lesson.tried or not lesson.seen:
        return lesson.tried.replace("(", "").replace(")", "")
    runs = "; ".join(lesson.where[:RUNS_NAMED]).replace("(", "").replace(")", "")
    return f"seen in {counted(lesson.seen, 'run')}: {runs}".removesuffix(": ")


def one_line(text: str, longest: int = LONGEST_ADVICE) -> str:
    """Text from a model or a prompt, made safe to stand in a bullet."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text[: 2 * longest]).split())
    line = line if len(line) <= longest else line[: longest - 3] + "..."
    return _advice_in(_MARKUP.sub(lambda mark: mark[0][0].replace("<", "&lt;"), line))


def _advice_in(bullet: str) -> str:
    return " ".join(_EVIDENCE.sub("", _COMMENT.sub("", bullet)).split())


def _wording(lesson: Lesson) -> str:
    return f"{lesson.advice} ({evidence(lesson)}) <!-- {lesson.id} -->"
