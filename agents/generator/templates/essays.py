"""Essays, speeches, arguments and decisions: the question, and its two sides."""

from __future__ import annotations

import re

from agents.generator.templates.writing_request import TemplateChoice, WritingRequest, in_the_second_person

_SPOKEN = ("speech", "toast", "presentation")
_NOUNS = ("essay", "argument", "paper", "paragraph", "article", "blog post", *_SPOKEN)
_VERBS = frozenset(
    """be have get ban allow require teach pay give make use wear start end raise lower stop keep
    replace tax abolish legalize legalise limit offer provide go learn take receive regulate
    vote play eat work spend fund invest do adopt switch move build remove assign read own drive
    exist become stay serve study cancel forgive increase reduce censor monitor protect restrict
    let choose buy sell charge always still""".split()
)
_OPINION = re.compile(
    r"(?!.* for (?:you|your|me|my|health|dogs|cats)\b)(?:is|are|do|does) .+ "
    r"(?:good|bad|better|worse|harmful|worth it|ethical|fair|necessary|overrated|justified"
    r"|wrong|beneficial|more harm)\b.*",
    re.IGNORECASE,
)
_ARGUE = re.compile(
    r"(?:argue|arguing|debate|debating|make (?:a|the) case"
    r"|(?:persuade|persuading|convince|convincing) (?:me|\w+ ?\w*?))"
    r":? (?P<rest>(?:that|for|against|whether|why|if|should)\b.+)",
    re.IGNORECASE,
)
_WEIGH = re.compile(
    r"(?:(?:what are|list|give me|weigh) )?(?:the )?(?:pros and cons|advantages and disadvantages) of (.+)",
    re.IGNORECASE,
)
_DECIDE = re.compile(r"(?:should i|decide (?:whether|if) (?:to|i should)) (.+)", re.IGNORECASE)
_CHOOSE = re.compile(r"(?:decide|choose) between (.+?) and (.+)", re.IGNORECASE)


def essay(request: WritingRequest) -> TemplateChoice | None:
    if order := _ARGUE.fullmatch(request.text):
        return _argument(order["rest"])
    if request.noun not in _NOUNS:
        return _decision(request.text) or _open_question(request.text)
    if request.noun in _SPOKEN:
        return TemplateChoice("speech", {"form": request.noun, "topic": in_the_second_person(request.rest)})
    order = _ARGUE.fullmatch(request.rest)
    topic = order["rest"] if order else request.topic
    if (
        request.is_called("argument argumentative persuasive opinion")
        or order
        or topic.startswith("against ")
        or "should" in topic.lower().split()
    ):
        return _argument(request.rest if request.rest.startswith("for ") else topic)
    return TemplateChoice("essay", {"form": request.noun, "topic": topic})


def _decision(text: str) -> TemplateChoice | None:
    if weighing := _WEIGH.fullmatch(text):
        return TemplateChoice("pros-and-cons", {"topic": weighing[1]})
    if choosing := _CHOOSE.fullmatch(text):
        question, first, second = f"{choosing[1]} or {choosing[2]}", choosing[1], choosing[2]
        matter = f"between {first} and {second}"
    elif deciding := _DECIDE.fullmatch(text):
        question, matter = f"should I {deciding[1]}", f"whether to {deciding[1]}"
        first, _, second = deciding[1].removesuffix(" or not").partition(" or ")
    else:
        return None
    options = {"first": first, "second": second or f"do not {first}"}
    return TemplateChoice(
        "decision", {"question": question, "matter": in_the_second_person(matter), **options}
    )


def _open_question(text: str) -> TemplateChoice | None:
    is_open = (text.lower().startswith("should ") and text.count(" ") >= 2) or _OPINION.fullmatch(text)
    return _argument(text) if is_open else None


def _argument(matter: str) -> TemplateChoice:
    opening, _, rest = matter.partition(" ")
    opening = opening.lower()
    if opening in ("for", "against"):
        verbs = ("support", "oppose") if opening == "for" else ("oppose", "support")
        sides = [f"we should {verb} {rest}" for verb in verbs]
        return _sides(f"the case {opening} {rest}", *sides)
    if opening == "should":
        subject, action = _subject_and_action(rest.removesuffix(" or not").split())
        if not subject or " or " in action:
            return _sides(f"{matter}?")
        return _sides(f"{matter}?", f"{subject} should {action}", f"{subject} should not {action}")
    if opening in ("is", "are", "do", "does"):
        return _sides(f"{matter}?", "the answer is yes", "the answer is no")
    claim = rest if opening in ("that", "why", "whether", "if") else matter
    claim = claim.removeprefix("or not ")
    if claim.count(" should ") == 1:
        swap = (" should not ", " should ") if " should not " in claim else (" should ", " should not ")
        return _sides(matter.removeprefix("that "), claim, "" if " never " in claim else claim.replace(*swap))
    return _sides(matter.removeprefix("that "), claim if opening in ("that", "why") else "")


def _subject_and_action(words: list[str]) -> tuple[str, str]:
    """In "school start times be later" the verb is "be". In "schools start later" it is "start"."""
    first = 2 if words[:1] and words[0].lower() in ("the", "a", "an", "all", "every", "our", "my") else 1
    verbs = [place for place in range(first, min(len(words), 7)) if words[place] in _VERBS]
    sure = [
        place
        for place in verbs
        if words[place] == "be" or re.search(r"s$|^(?:we|you|people|children|\w+one)$", words[place - 1])
    ]
    if not verbs or {"not", "ever", "never", "who", "that"} & set(words[: (sure or verbs)[0]]):
        return "", ""
    verb = (sure or verbs)[0]
    return " ".join(words[:verb]), " ".join(words[verb:])


def _sides(question: str, one_side: str = "", other_side: str = "") -> TemplateChoice:
    return TemplateChoice("argument", {"question": question, "one_side": one_side, "other_side": other_side})
