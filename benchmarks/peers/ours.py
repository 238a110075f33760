import json
from collections.abc import Callable

from benchmarks.peers import DRAFTS, QUESTION, score
from self_improve import LoopController
from utils.providers.base import ModelRequest, Reply


class Scripted:
    name = model = "scripted"
    drafts = iter(DRAFTS)
    latest = ""

    def complete(self, request: ModelRequest, on_text: Callable[[str], None]) -> Reply:
        if request.schema is None:
            self.latest = next(self.drafts)
            return Reply(self.latest)
        if "questions" in request.schema["properties"]:
            return Reply('{"questions": []}')
        if "better" in request.schema["properties"]:
            is_second = self.latest in request.prompt.rpartition("<draft>")[2]
            return Reply(json.dumps({"better": "B" if is_second else "A"}))
        dimensions = request.schema["properties"]["scores"]["properties"]
        return Reply(json.dumps({"scores": dict.fromkeys(dimensions, 10 * score(self.latest))}))


assert LoopController("api", model=Scripted()).run(QUESTION).final_response == DRAFTS[-1]
