"""A stand-in that plays all three agents: texts for the writers, and JSON for the critic."""

import re

from tests.support.scripted import scripted_model

QUESTION = "Does it answer the request?"


def verdict(schema, score, *, passes=True, findings=()):
    fields = schema["properties"]
    return {
        "findings": list(findings),
        "checklist": dict.fromkeys(fields.get("checklist", {}).get("properties", ()), passes),
        "scores": {
            name: {"reason": f"Weak {name}.", "score": score} for name in fields["scores"]["properties"]
        },
    }


def compared(request):
    return re.findall(r"<draft>\n(.*?)\n</draft>", request.prompt, re.DOTALL)


def three_agents(texts, scores, choose=None):
    """A script. Each of `scores` is a number, or a function from the schema to a reply.

    `choose` decides a blind comparison from its two texts. By default the one that was written later wins.
    """
    texts, scores = texts if callable(texts) else iter(texts), iter(scores)
    written = []

    def the_later(a, b):
        places = {text: place for place, text in enumerate(written)}
        return "A" if places.get(a, -1) > places.get(b, -1) else "B"

    def answer(request):
        if not request.schema:
            text = texts(request) if callable(texts) else next(texts)
            written.append(str(text))
            return text
        if "better" in request.schema["properties"]:
            return {"better": (choose or the_later)(*compared(request))}
        if "questions" in request.schema["properties"]:
            return {"questions": [QUESTION]}
        score = next(scores)
        return score(request.schema) if callable(score) else verdict(request.schema, score)

    return answer


def stand_in(texts, scores, choose=None, **options):
    return scripted_model(three_agents(texts, scores, choose), **options)
