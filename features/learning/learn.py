"""Learn from rows that have a judge: propose a lesson, try it on other rows, and keep it if it helps."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from core.settings import Settings
from features.batch.job import Tally
from features.batch.rows import Row, Sheet
from features.compare.arms import Arm, Experiment
from features.compare.comparison import notes_on_answers
from features.compare.judges import Judge, by_gold
from features.compare.refinement import first_draft
from features.compare.report import Json, build_report, known_by, totals
from features.home import locked
from features.learning.practice import ARM, Answer, Practice
from features.learning.proposals import example_id, propose
from features.lessons.distill import known_lessons, save
from features.lessons.lesson import GENERATOR, Lesson
from features.lessons.page import LessonsPage, one_line, read_lessons
from features.lessons.select import most_relevant
from utils.errors import InputError
from utils.text.words import terms
from utils.wording import counted

ROUNDS = 6
BEFORE, AFTER = "before learning", "after learning"
BEFORE_AND_AFTER = Experiment(
    "learn", "Did the lessons help?", (Arm(BEFORE, first_draft), Arm(AFTER, first_draft)), tested=AFTER
)
SHARED_BY = 0.8  # a word in this share of the prompts marks their kind of task


class Trial(NamedTuple):
    """One change to the lessons, and what it did on rows that the lessons were not drawn from."""

    action: Literal["add", "retire"]
    lessons: tuple[Lesson, ...]
    rows: int
    wins: int
    losses: int

    @property
    def helped(self) -> bool:
        return _is_a_gain(self.wins, self.losses)

    def to_dict(self) -> Json:
        return self._asdict() | {"lessons": [x.advice for x in self.lessons], "helped": self.helped}


class Learned(NamedTuple):
    report: Json  # as `compare` gives it, on the test rows, and with "learning"
    tally: Tally


def learn_lessons(
    path: str | Path,
    settings: Settings | None = None,
    *,
    rounds: int = ROUNDS,
    judges: Sequence[Judge] = (by_gold,),
    judge_model: str | None = None,
    workers: int = 1,
    restart: bool = False,
    save: bool = True,
    on_progress: Callable[[Tally], object] | None = None,
    on_trial: Callable[[Trial], object] | None = None,
) -> Learned:
    """Improve LESSONS.md on half of the rows, and test it on the rest. After an error, call it again."""
    if type(rounds) is not int or rounds < 0:
        raise InputError(f"The number of rounds must be 0 or more, not {rounds!r}.")
    if judge_model:
        from features.compare.model_judge import model_judge

        judges = (*judges, model_judge(judge_model))
    before = [lesson for lesson in read_lessons() if lesson.role == GENERATOR]
    practice = Practice(Sheet(path), settings or Settings(), judges, workers, restart, on_progress)
    with practice:
        rows, test_rows = practice.split()
        test_rows = [row for row in test_rows if all(x.id != example_id(row) for x in before)]
        learner = Learner(practice, rows, before, on_trial)
        practice.expect((1 + len(before) + rounds) * len(rows) + 2 * len(test_rows))
        for lesson in before:
            learner.try_to_retire(lesson)
        for round in range(rounds):
            practice.expect((1 + rounds - round) * len(rows) + 2 * len(test_rows))
            learner.try_to_add(round)
        calls = practice.calls_spent
        practice.expect(2 * len(test_rows))
        report = _report(practice.answers(before, test_rows), practice.answers(learner.lessons, test_rows))
    changes = [trial for trial in learner.trials if trial.helped]
    saved = save and bool(changes) and report["overall"]["against"][BEFORE]["verdict"] != "worse"
    if saved:
        _save(changes, Path(path).name)
    report["notes"] = list(notes_on_answers(report))
    if practice.own_drafts:
        report["notes"].append(f"Left out {counted(practice.own_drafts, 'row')} with a draft of their own.")
    report["problems"] = practice.tally.to_dict()["problems"]
    report["learning"] = {
        "rows": len(rows),
        "calls": calls,
        "test_calls": practice.calls_spent - calls,
        "trials": [trial.to_dict() for trial in learner.trials],
        "lessons": [lesson.advice for lesson in learner.lessons],
        "saved": saved,
    }
    return Learned(report, practice.tally)


class Learner:
    def __init__(
        self,
        practice: Practice,
        rows: Sequence[Row],
        lessons: Sequence[Lesson],
        on_trial: Callable[[Trial], object] | None,
    ) -> None:
        self.lessons = list(lessons)
        self.trials: list[Trial] = []
        self._practice, self._rows, self._on_trial = practice, rows, on_trial
        self._topics = _shared_terms(rows)
        self._known = set(known_lessons(LessonsPage()))  # so that a deleted lesson stays deleted
        self._drawn_from: dict[str, Sequence[Row]] = {example_id(row): [row] for row in rows}

    def try_to_add(self, round: int) -> None:
        answers = self._practice.answers(self.lessons, self._fair_rows(self.lessons))
        if all(answer.score == 1 for answer in answers):
            return
        proposal = propose(self._practice, answers, round, self._known)
        unknown = (lesson for lesson in proposal.lessons if lesson.id not in self._known)
        new = [lesson._replace(topics=self._topics, tried="on trial") for lesson in unknown]
        for lesson in new:
            self._known.add(lesson.id)
            self._drawn_from.setdefault(lesson.id, proposal.drawn_from)
        if new:
            self._try("add", new, [*self.lessons, *new])

    def try_to_retire(self, lesson: Lesson) -> None:
        """A lesson that a person wrote or reworded is theirs to retire."""
        most = self._practice.settings.max_lessons
        given = (most_relevant(self.lessons, GENERATOR, row.prompt, most) for row in self._rows)
        if lesson.is_untouched and any(lesson in lessons for lessons in given):
            self._try("retire", [lesson], [other for other in self.lessons if other != lesson])

    def _try(self, action: Literal["add", "retire"], subject: list[Lesson], changed: list[Lesson]) -> None:
        """The worst rows go first, and the trial ends as soon as the change cannot win."""
        practice, wins, losses, tried = self._practice, 0, 0, 0
        waiting = practice.answers(self.lessons, self._fair_rows([*self.lessons, *subject]))
        waiting.sort(key=lambda answer: answer.score)
        while waiting and _is_a_gain(wins + sum(answer.score < 1 for answer in waiting), losses):
            some, waiting = waiting[: practice.workers], waiting[practice.workers :]
            for old, new in zip(some, practice.answers(changed, [old.row for old in some]), strict=True):
                wins += new.score > old.score
                losses += new.score < old.score
                tried += 1
        trial = Trial(action, tuple(subject), tried, wins, losses)
        self.trials.append(trial)
        if trial.helped:
            self.lessons = changed
        if self._on_trial:
            self._on_trial(trial)

    def _fair_rows(self, lessons: Sequence[Lesson]) -> list[Row]:
        sources = {row.line for lesson in lessons for row in self._drawn_from.get(lesson.id, ())}
        return [row for row in self._rows if row.line not in sources]


def _is_a_gain(wins: int, losses: int) -> bool:
    """A lead of two rows or more, and of at least the standard deviation of as many coin tosses."""
    return wins - losses >= max(2, (wins + losses) ** 0.5)


def _shared_terms(rows: Sequence[Row]) -> tuple[str, ...]:
    counts = Counter(term for row in rows for term in set(terms(row.prompt)))
    return tuple(sorted(term for term, count in counts.items() if count >= SHARED_BY * len(rows)))


def _report(before: Sequence[Answer], after: Sequence[Answer]) -> Json:
    rows = [
        known_by(old.row)
        | {"judge": new.outcome["judge"], "judging": totals([old.outcome["judging"], new.outcome["judging"]])}
        | {"arms": {BEFORE: old.outcome["arms"][ARM], AFTER: new.outcome["arms"][ARM]}}
        for old, new in zip(before, after, strict=True)
    ]
    return build_report(BEFORE_AND_AFTER, rows)


def _save(changes: Sequence[Trial], file: str) -> None:
    """The page is read again, as a person may have edited it meanwhile."""
    with locked("lessons"):
        page = LessonsPage()
        lessons = known_lessons(page)
        for action, subject, rows, wins, losses in changes:
            tried = f"tried on {rows} other rows of {one_line(file, 50)}: {wins} better, {losses} worse"
            for lesson in subject:
                if action == "add":
                    lessons.setdefault(lesson.id, lesson._replace(tried=tried))
                elif lesson.id in lessons and lessons[lesson.id].is_untouched:
                    lessons[lesson.id] = lessons[lesson.id]._replace(deleted=True)
        save(page, lessons)
