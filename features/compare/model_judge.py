"""A model as the judge. It sees two unnamed answers at a time, in both orders, so position cancels out."""

from __future__ import annotations

from functools import partial
from itertools import permutations

from agents.model_strategy import inert, tagged
from agents.prompt_files import Prompts
from features.batch.fingerprint import digest
from features.batch.worker import WorkerContext
from features.compare.judges import Hearing, Judge, Judgment, Mark
from features.compare.statistics import mean
from features.factory import build_model, build_profile, build_prompts
from utils.providers.base import Json
from utils.providers.model import Model
from utils.providers.schema_parts import object_of, text_of

CRITERIA = ("completeness", "factuality", "coherence")
LOWEST, HIGHEST = 1, 5
LABELS = ("A", "B")

Scores = dict[str, float]


def model_judge(name: str) -> Judge:
    return partial(_rule, name)


def judging_model(bench: WorkerContext, name: str) -> Model:
    """--max-tokens and --temperature are for the answers: they would cut or blur a verdict."""
    return build_model(bench.settings._replace(max_tokens=None, temperature=None), name)


def _prompts(bench: WorkerContext) -> Prompts:
    return build_prompts(bench.settings, build_profile(bench.settings))


def _rule(name: str, hearing: Hearing) -> Judgment:
    model = hearing.bench.once(judging_model, name)
    role = f"judge {digest(name, model.label)[:8]}"  # so that no other judge's verdicts are reused
    given: dict[str, list[Scores]] = {text: [] for text in hearing.texts}
    for texts in permutations(given, min(len(given), len(LABELS))) if given else ():
        for text, scores in zip(texts, _ask(model, role, texts, hearing), strict=True):
            given[text].append(scores)
    return Judgment(model.label, [_mark(scores) for scores in given.values()])


def _ask(model: Model, role: str, texts: tuple[str, ...], hearing: Hearing) -> list[Scores]:
    labels, prompts, row = LABELS[: len(texts)], hearing.bench.once(_prompts), hearing.row
    score = {"type": "integer", "minimum": LOWEST, "maximum": HIGHEST}
    verdict = object_of(reason=text_of(300), **dict.fromkeys(CRITERIA, score))
    shown = zip(labels, texts, strict=True)
    prompt = prompts.render(
        "judge_answers",
        prompt=inert(row.prompt) or "None was given. The text should do well what it sets out to do.",
        answers="\n\n".join(f"Answer {label}:\n{tagged('answer', inert(text))}" for label, text in shown),
    )
    return model.ask_json(
        hearing.call_log,
        role,
        prompts.render("judge_system"),
        prompt,
        object_of(**dict.fromkeys(labels, verdict)),
        lambda reply: [_read_scores(reply, label) for label in labels],
    )


def _read_scores(reply: Json, label: str) -> Scores:
    entry, scores = reply.get(label), {}
    for criterion in CRITERIA:
        score = entry.get(criterion) if isinstance(entry, dict) else None
        if isinstance(score, bool) or not isinstance(score, int | float) or not LOWEST <= score <= HIGHEST:
            raise ValueError(f'"{criterion}" of "{label}" must be a number from {LOWEST} to {HIGHEST}')
        scores[criterion] = float(score)
    return scores


def _mark(verdicts: list[Scores]) -> Mark:
    means = {criterion: mean([scores[criterion] for scores in verdicts]) for criterion in CRITERIA}
    return Mark((mean(list(means.values())) - LOWEST) / (HIGHEST - LOWEST), tuple(means.items()))
