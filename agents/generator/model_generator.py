"""The first draft, from a model, asked for as well as we know how."""

from __future__ import annotations

from agents.code_drafts import notice_code
from agents.draft import Draft
from agents.evidence import Evidence
from agents.model_strategy import ModelStrategy, listed, shared_values
from agents.replies.unwrap import unwrap
from agents.task import Task


class ModelGenerator(ModelStrategy):
    def draft(self, task: Task) -> Draft:
        evidence = Evidence(task)
        reply = self.answer(task, evidence, "generator")
        text = unwrap(reply, task, code=task.is_code)
        notice_code(task, Draft(text, "model"))
        text, sources = (text, ()) if task.is_code else evidence.renumbered(text)
        return Draft(text, "model", sources)

    def answer(self, task: Task, evidence: Evidence, role: str, advice: str = "") -> str:
        """The reply to the request itself. To start afresh, the improver asks again with `advice`."""
        values = shared_values(task)
        values["requirements"] = "\n\n".join(filter(None, (advice, values["requirements"])))
        lessons = listed("Lessons from the faults of earlier answers. Heed those that apply:", task.lessons)
        prompt = self.prompts.render("generator", passages=evidence.to_cite(), lessons=lessons, **values)
        return self.model.ask(
            task.call_log, role, self.prompts.render("generator_system"), prompt, task.examples
        )
