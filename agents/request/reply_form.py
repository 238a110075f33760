"""How a prompt asks for what would otherwise be taken off a model's reply, or held against it."""

import re

CHANGES = r"(?:changes?|edits?|improvements?|corrections?|revisions?|adjustments?|tweaks?|fixes)"


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.MULTILINE)


ASKS_FOR_AN_OPENING = pattern(r"\b(?:begin|start|open)\w* (?:\w+ ){0,3}(?:with|by)\b")
ASKS_FOR_AN_ENDING = pattern(r"\b(?:end|ending|finish\w*|clos\w+|conclud\w+) (?:\w+ ){0,3}(?:with|by)\b")
ASKS_FOR_NOTES = pattern(
    rf"\b(?:explain|list|describe|show|say|tell|note)\b[^.\n]{{0,40}}\b(?:{CHANGES}|changed)\b"
)
ASKS_FOR_A_FENCE = pattern(r"\b(?:code ?(?:block|fence)s?|fenced?|backticks)\b")
ASKS_FOR_A_FORM = pattern(r"\b(?:json|xml|html|svg|tags?|block ?quot\w+)\b")
ASKS_FOR_TAGS = pattern(r"\b(?:xml|html|svg|tags?)\b")
ASKS_FOR_QUOTES = pattern(r"\bquot(?:es|ation marks?)\b")
ASKS_FOR_LESS = pattern(
    r"\b(?:short(?:en|er)|summar\w+|condense|abridge|trim|cut|halve|briefer|concise|tl;?dr|extract|outline"
    r"|abstract|(?:keep|return|give|leave) (?:me )?(?:only|just)|(?:remove|delete|drop) (?:all|every\w*|the)"
    r"|into (?:an?|one) (?:\w+ )?(?:tweet|headline|title|sentence|slogan|haiku|list))\b"
)
ASKS_YES_OR_NO = pattern(r"(?:^|[.!] )(?:is|are|was|were|do|does|did|should|will|has|have|can(?! you))\b")
ASKS_FOR_A_MESSAGE = pattern(
    r"\b(?:e-?mail|letter|message|memo|note|invitation|post|dialogue|translate|(?:reply|respond) to)\b"
)
