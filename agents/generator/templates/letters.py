"""Emails and letters: to whom, to what end, and why."""

from __future__ import annotations

import re

from agents.generator.templates.writing_request import (
    TemplateChoice,
    WritingRequest,
    as_sentence,
    capitalized_if_lower,
    in_the_second_person,
)
from utils.text.word_classes import PLURAL_OF_AUXILIARY

_NOUNS = ("email", "letter", "message", "note", "apology", "complaint")
_AS_A_VERB = re.compile(
    r"(?P<verb>e-?mail|message|text|write to|write|send|reply to|ask|tell|thank|invite|remind|apologi[sz]e to"
    r"|complain to) (?P<rest>(?:my|our|the|prof\w*|dr|mrs?|ms)\b.*|(?-i:[A-Z]).*)",
    re.IGNORECASE,
)
_PURPOSE = re.compile(
    r"(?:^|,? )(?:and )?(?=(?:to|for|about|regarding|that|because|if|whether|why|when|how|as|at|ask|tell|say"
    r"|thank|apologi[sz]e|(?:ask|request|say|tell|thank|apologi[sz]|complain|explain|invit|lett|inform|remind"
    r"|apply|resign|follow|cancel|cancell|declin|accept|confirm|introduc|congratulat)ing)\b)",
    re.IGNORECASE,
)
# "Tell my boss I am ill" has no "that". In "the teacher I had last year", the same words say who is meant.
_UNANNOUNCED = re.compile(
    r"(?!the )(?P<recipient>.+?),? (?:(?P<asks>can|could|may) )?(?P<who>I|we|he|she|they)\b(?P<rest>.+)"
)
_THEM = r"(?: (?:him|her|them))?"
# What the prompt says, the template that it calls for, and how the letter then puts it.
_AIMS = tuple(
    (re.compile(f"(?:to )?{pattern}(?: |$)", re.IGNORECASE), template, wording)
    for pattern, template, wording in (
        (rf"(?:thank(?:ing)?{_THEM}|say(?:ing)? thanks?(?: you)?)(?: for)?", "thanks", "{}"),
        (r"(?:apologi[sz](?:e|ing)|say(?:ing)? sorry)(?: for| about)?", "apology", "{}"),
        (r"complain(?:ing)?(?: about)?", "complaint", "{}"),
        (r"apply(?:ing)?(?: for)?", "cover-letter", "{}"),
        (r"resign(?:ing)?(?: from| as)?", "resignation", "{}"),
        (rf"ask(?:ing)?{_THEM} to", "request", "to ask you to {}"),
        (rf"ask(?:ing)?{_THEM}", "request", "to ask {}"),
        (r"request(?:ing)?", "request", "to request {}"),
        (
            rf"(?:say(?:ing)?|(?:tell|inform)(?:ing)?{_THEM}|let(?:ting)?{_THEM} know) about",
            "letter",
            "about {}",
        ),
        (
            rf"(?:that|say(?:ing)?|(?:tell|inform)(?:ing)?{_THEM}|let(?:ting)?{_THEM} know)(?: that)?",
            "letter",
            "to let you know that {}",
        ),
        (rf"invit(?:e|ing){_THEM}", "letter", "to invite you {}"),
        (rf"remind(?:ing)?{_THEM}", "letter", "to remind you {}"),
        (rf"congratulat(?:e|ing){_THEM}", "letter", "to congratulate you {}"),
        (r"(?:about|regarding)", "letter", "about {}"),
        (r"for", "request", "to ask for {}"),
    )
)
_GERUNDS = {
    f"{verb.removesuffix('e')}ing": verb
    for verb in "explain follow cancel decline accept confirm introduce".split()
}
_BY_NAME = (
    ("cover application", "cover-letter"),
    ("apology sorry", "apology"),
    ("complaint", "complaint"),
    ("thank thanks", "thanks"),
    ("resignation", "resignation"),
    ("recommendation reference", "recommendation"),
    ("request", "request"),
)
_KIND_AFTER_THE_NOUN = re.compile(
    r"of (apology|complaint|thanks|resignation|application|recommendation|reference)\b ?"
)
_TITLE = re.compile(
    r"(?:prof(?:essor)?|dr|doctor|mrs?|ms|coach|dean|principal|senator|mayor)\b\.?", re.IGNORECASE
)
_THE_READER = re.compile(
    r"^(?:((?:if|whether|when|why|for|about) )?)(?:(his|her|their)(?= \w)|(?:he|she|they) (\w+))"
)
_LAST_DAY = re.compile(r"\blast (?:working )?day (?:is|will be) (?:on )?([\w ]+?(?:, \d{4})?)(?=[.,]| and )")
_ENDING = re.compile(r"(?:(?<=ss|ch|sh|go)|(?<=x))es$|(?<![su])(?<!alway)s$")


def letter(request: WritingRequest) -> TemplateChoice | None:
    if kind := _KIND_AFTER_THE_NOUN.match(request.rest):
        request = request._replace(kind=kind[1], rest=request.rest[kind.end() :])
    addressed = _recipient_and_purpose(request)
    if addressed is None:
        return None
    recipient, purpose = addressed
    purpose, _, reason = f" {purpose}".partition(" because ")
    template, aim, matter = _aim(purpose.strip(" ,"))
    named = next((template for names, template in _BY_NAME if request.is_called(names)), None)
    template = named or template
    if template == "cover-letter":
        matter = matter.removeprefix("as ")
    if template in ("apology", "thanks"):
        matter = re.sub(r"\b(?:his|their|her(?= (?!to|an?|the|at|in|on|about)\w))\b", "your", matter)
    gist = re.sub(
        r"^(?:to (?:follow up after |let you know that |ask you to |ask (?:if|whether) )?)", "", aim
    )
    story = request.story if purpose.strip() else _to_the_reader(request.story)
    details = {
        "form": "letter" if request.noun == "letter" else "email",
        "recipient": in_the_second_person(recipient),
        "greeting": _greeting(recipient),
        "aim": aim,
        "matter": matter,
        "subject": re.sub(r"^(?:an?|the) ", "", matter) or gist,
        "heading": f"Request for {matter}" if matter and " for " in aim else "",
        "last_day": "".join(_LAST_DAY.findall(f"{request.text}. {request.story}")[:1]),
        "reason": " ".join(filter(None, [as_sentence(reason), story])),
    }
    return TemplateChoice(template, details)


def _recipient_and_purpose(request: WritingRequest) -> tuple[str, str] | None:
    if request.noun in _NOUNS:
        if not request.rest.lower().startswith("to ") or _is_an_aim(request.rest):
            return _moved_recipient(request.rest)
        return _split(request.rest[3:])
    order = None if request.noun else _AS_A_VERB.fullmatch(request.text)
    if not order:
        return None
    verb, (recipient, purpose) = order["verb"].lower().removesuffix(" to"), _split(order["rest"])
    if verb in ("write", "send", "text") and order["verb"].lower() != "write to":
        named = re.fullmatch(rf"(.+) an? (?:\w+ )?(?:{'|'.join(_NOUNS)})", recipient)
        is_a_text = verb == "text" and recipient.startswith("my ")
        return (named[1] if named else recipient, purpose) if named or is_a_text else None
    if verb in ("email", "e-mail", "message", "write", "reply"):
        return recipient, purpose
    return (recipient, f"{verb} {purpose}".strip()) if purpose or verb not in ("ask", "tell") else None


def _is_an_aim(rest: str) -> bool:
    """ "To ask for a day off" names no recipient."""
    verb = "".join(rest.lower().split()[1:2])
    return verb in _GERUNDS.values() or any(pattern.match(rest) for pattern, _, _ in _AIMS)


def _split(text: str) -> tuple[str, str]:
    recipient, *purpose = _PURPOSE.split(text, maxsplit=1)
    news = _UNANNOUNCED.fullmatch(text)
    if not news or len(news["recipient"]) >= len(recipient):
        return recipient, "".join(purpose)
    if news["asks"]:
        return news["recipient"], f"if {news['who']} {news['asks']}{news['rest']}"
    return news["recipient"], f"that {news['who']}{news['rest']}"


def _moved_recipient(purpose: str) -> tuple[str, str]:
    """In "asking my boss for a raise" the recipient stands inside the purpose."""
    inside = re.match(r"((?:to )?(?:ask|thank|tell|invit|remind|inform)\w*) ((?:my|our|the) .+)", purpose)
    if not inside:
        return "", purpose
    recipient, rest = _split(inside[2])
    return recipient, f"{inside[1]} {rest}".strip()


def _aim(purpose: str) -> tuple[str, str, str]:
    """The template, the words that follow "I am writing", and the matter alone."""
    for pattern, template, wording in _AIMS:
        if opening := pattern.match(purpose):
            matter = _THE_READER.sub(_as_you, purpose[opening.end() :])
            if wording.endswith("that {}") and matter.startswith("to "):
                wording = "to ask you {}"
            is_a_thing = not wording.endswith("that {}") and not matter.startswith(
                ("to ", "if ", "wh", "how ")
            )
            thing = re.sub(r"^(?:for|about|on) ", "", matter) if is_a_thing else ""
            return template, wording.format(matter) if matter else "", thing
    verb, _, rest = purpose.partition(" ")
    if verb in _GERUNDS:
        return "letter", f"to {_GERUNDS[verb]} {rest}".strip(), ""
    if verb in ("if", "whether"):
        return _aim(f"ask {purpose}")
    if verb == "after":
        return "letter", f"to follow up {purpose}", ""
    return "letter", purpose if verb == "to" else "", rest if verb == "as" else ""


def _to_the_reader(story: str) -> str:
    """ "They lost my bag" is said of the reader, provided that the prompt has brought in nobody else."""
    return capitalized_if_lower(_THE_READER.sub(_as_you, story[:1].lower() + story[1:]))


def _as_you(mention: re.Match[str]) -> str:
    """The prompt speaks of the reader, and the letter speaks to them."""
    opening, owner, verb = mention[1] or "", mention[2], mention[3]
    if owner:
        return f"{opening}your"
    return f"{opening}you {PLURAL_OF_AUXILIARY.get(verb) or _ENDING.sub('', verb)}"


def _greeting(recipient: str) -> str:
    bare = re.sub(r"^(?:my|our|the|an?) ", "", recipient, flags=re.IGNORECASE)
    if bare == recipient and (bare[:1].isupper() or (_TITLE.match(bare) and " " in bare)):
        return " ".join(map(capitalized_if_lower, bare.split())) if _TITLE.match(bare) else bare
    if name := re.fullmatch(r"[a-z ]+,? (?!I\b)([A-Z][\w. ]+)", bare):
        return name[1]
    if re.search(r"\bprof(?:essor)?$", bare, re.IGNORECASE):
        return "Professor [surname]"
    if bare.lower() in ("mom", "mum", "dad", "grandma", "grandpa", "team", "hiring manager"):
        return bare.title()
    return f"[name of {in_the_second_person(recipient)}]" if recipient else ""
