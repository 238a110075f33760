"""The first draft, from a model, asked for as well as we know how."""

from __future__ import annotations

from agents.draft import Draft
from agents.evidence import Evidence
from agents.model_strategy import ModelStrategy, listed, shared_values
from agents.task import Task


class ModelGenerator(ModelStrategy):
    def draft(self, task: Task) -> Draft:
        evidence = Evidence(task)
        lessons = listed("Lessons from the faults of earlier answers. Heed those that apply:", task.lessons)
        prompt = self.prompts.render(
            "generator", passages=evidence.to_cite(), lessons=lessons, **shared_values(task)
        )
        reply = self.model.ask(task.call_log, "generator", self.prompts.render("generator_system"), prompt)
        text, sources = evidence.renumbered(reply.strip())
        return Draft(text, "model", sources)
