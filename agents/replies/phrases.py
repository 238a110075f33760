"""The English in which a model talks about its answer, and in which a user asks for such talk."""

import re


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.MULTILINE)


_REVISED = (
    r"(?:revised|rewritten|rewrote|reworked|improved|corrected|edited|updated|polished|refined|fixed|amended"
    r"|tightened|cleaned[- ]up|proofread|shortened|simplified)"
)
_TEXT = r"(?:text|version|draft|answer|response|revision|rewrite|sentence|paragraph|essay|document|code)"
_CHANGES = r"(?:changes?|edits?|improvements?|corrections?|revisions?|adjustments?|tweaks?|fixes)"
_I_HAVE = r"I(?:['’]ve| have)?(?: also)?"
_HERE_IS = r"(?:here(?:['’]s| is)|below is|the following is) (?:an?|the|your|my|one)\b"

WORD_OF_TALK = _pattern(
    rf"{_REVISED}|{_TEXT}|{_CHANGES}|revise|fix|improve|original|unchanged|feedback|requested|issues|faults"
    r"|removed|replaced|kept|headings|tokens|used|needed|please|provide|sorry"
    r"|clarity|concise|shorter|tone|filler|grammar|typos?|wording|word|count|explanation|output|note|below"
    r"|i|i['’](?:ve|ll|d)|me|my|let|hope|happy|shall|sure|okay|here|anything|else|further"
)

# Before the text

ASSENT = _pattern(
    r"(?:(?:sure(?: thing)?|certainly|of course|absolutely|okay|ok|alright|got it|no problem|understood"
    r"|here you (?:go|are)|here it is|(?:that['’]s a |what a )?(?:great|good|excellent) question"
    r"|you(?:['’]re| are) (?:absolutely )?right|(?:I apologi[sz]e|my apologies|sorry) for the \w+"
    r"|thanks?(?: you)? for (?:the|your) feedback"
    r"|(?:I['’]d be |I would be |I['’]m )?(?:happy|glad) to help(?: with that)?"
    r"|I can help(?: you)? with that)"
    r"(?:[!.:]+\s+|, (?=here|below|I\b)))+"
)
ANNOUNCEMENT = _pattern(
    rf"{_HERE_IS}[^\n.!?:]{{0,200}}:\**[ \t]*$"
    rf"|{_HERE_IS}[^\n.!?:]{{0,60}}\b(?:{_REVISED}|{_TEXT})\b[^\n.!?:]{{0,200}}(?::|[.!][ \t]*$)"
    rf"|{_I_HAVE} {_REVISED} (?:it|your \w+|the {_TEXT})\b[^\n]{{0,300}}[.:!][ \t]*$"
    rf"|[#* ]*(?:the )?(?:{_REVISED}|final) {_TEXT}(?: is)?(?:\**:\**|\**[ \t]*$)"
    rf"|{_REVISED}:|assistant(?::|[ \t]*$)"
)
WRAPPER_TAG = (
    r"</?(?:draft|conversation|passages|answer|response|output|result|revision|rewrite|text|document"
    rf"|(?:{_REVISED}|final)(?:[_ -]?{_TEXT})?)(?: \w+=\"[^\"\n]*\")*>"
)

# After the text

OFFER = _pattern(
    r"[*_(]*(?:(?:I )?hope (?:you (?:like|find) (?:it|this)"
    r"|(?:this|that|it) (?:\w+ )?(?:helps|is helpful|clarifies|meets))"
    r"|(?:please |just )?let me know"
    r"|(?:please )?feel free to (?:ask|reach|let|adjust|modify|customi[sz]e|tweak|edit)"
    r"|(?:would you like|do you want|want) (?:me to|any|more|a \w+ version)"
    r"|(?:is there|do you need) anything else|shall I"
    r"|if you(?:['’]d| would)? (?:like|want|need|have)\b[^\n]{0,120}"
    r"\b(?:let me know|I can|feel free|just ask))"
)
ABOUT_EDITING = _pattern(
    rf"\b(?:{_CHANGES}|{_TEXT}|tone|adjust|tweak|revise|modify|customi[sz]e|shorter|longer|formal|casual)\b"
)
CHANGE_NOTE = _pattern(
    rf"[#*_( ]*(?:(?:(?:summary|list|explanation) of (?:the )?|key |main |the )?{_CHANGES}"
    r"(?:(?: I)? made\**:?|\**:)\**[ \t]*$"
    rf"|what (?:I |was )?changed\b|(?:here (?:are|is)|I made) [\w ]{{0,30}}\b{_CHANGES}\b[\w ]{{0,30}}:"
    rf"|(?:note\**:\** )?{_I_HAVE} (?:{_REVISED}|removed|replaced|changed|kept|made)\b[^\n]{{0,120}}"
    rf"\b(?:{_TEXT}|{_CHANGES}|grammar|spelling|wording|tone|clarity|filler|typos?|original)\b"
    rf"|(?:in )?(?:this|the) (?:{_REVISED} {_TEXT}|revision)\b)"
)

# In place of the text

_PART = r"(?:rest|remainder|remaining|other|previous|existing|following|everything else|all else)"
_AS_IT_WAS = (
    r"(?:unchanged|the same|as before|as above|as is|omitted|continues?|truncated|goes here|no changes)"
)
_OF_THE_TEXT = rf"(?:{_TEXT}|sections?|content|file|article|chapters?|functions?|methods?)s?"
ELISION = _pattern(
    r"^[ \t#/*<!-]*[\[(]?(?:\.\.\.|…)[\])]?[ \t*/>-]*$"  # a line of dots
    rf"|^[ \t#/*_.…<!-]*[\[(][^\n\])]{{0,80}}\b(?:{_AS_IT_WAS}|{_PART} (?:of \w+ )?{_OF_THE_TEXT})\b"
    rf"|(?:\.\.\.|…|//|\[|<!--|#)[ (]*(?:the )?{_PART} (?:of (?:\w+ )?)?{_OF_THE_TEXT}\b[ .…\])>-]*(?:here)?$"
    rf"|\b{_PART} (?:[\w-]+ ){{0,3}}{_OF_THE_TEXT} (?:\w+ ){{0,3}}{_AS_IT_WAS}\b"
    rf"|(?:^|[.…(\[#/] ?)(?:the )?(?:rest|remainder|everything else) (?:\w+ ){{0,2}}{_AS_IT_WAS}[.\])*_ ]*$"
    r"|\b(?:omitted|truncated) for (?:brevity|length)\b"
    r"|^[ \t#/*_.…<!\[(-]*(?:(?:keep|leave) the rest (?:\w+ ){1,3}\w+"
    r"|and so on|original (?:\w+ ){1,2}here|unchanged"
    r"|same as (?:before|above|(?:in )?(?:the )?original)|no (?:changes?|edits?)(?: \w+)?)[.\])*_> -]*$"
)

# In the request

ASKS_FOR_AN_OPENING = _pattern(r"\b(?:begin|start|open)\w* (?:\w+ ){0,3}(?:with|by)\b")
ASKS_FOR_AN_ENDING = _pattern(r"\b(?:end|ending|finish\w*|clos\w+|conclud\w+) (?:\w+ ){0,3}(?:with|by)\b")
ASKS_FOR_NOTES = _pattern(
    rf"\b(?:explain|list|describe|show|say|tell|note)\b[^.\n]{{0,40}}\b(?:{_CHANGES}|changed)\b"
)
ASKS_FOR_A_FENCE = _pattern(r"\b(?:code ?(?:block|fence)s?|fenced?|backticks)\b")
ASKS_FOR_A_FORM = _pattern(r"\b(?:json|xml|html|svg|tags?|block ?quot\w+)\b")
ASKS_FOR_TAGS = _pattern(r"\b(?:xml|html|svg|tags?)\b")
ASKS_FOR_QUOTES = _pattern(r"\bquot(?:es|ation marks?)\b")
ASKS_FOR_LESS = _pattern(
    r"\b(?:short(?:en|er)|summar\w+|condense|abridge|trim|cut|halve|briefer|concise|tl;?dr|extract|outline"
    r"|abstract|(?:keep|return|give|leave) (?:me )?(?:only|just)|(?:remove|delete|drop) (?:all|every\w*|the)"
    r"|into (?:an?|one) (?:\w+ )?(?:tweet|headline|title|sentence|slogan|haiku|list))\b"
)
ASKS_YES_OR_NO = _pattern(r"(?:^|[.!] )(?:is|are|was|were|do|does|did|should|will|has|have|can(?! you))\b")
ASKS_FOR_A_MESSAGE = _pattern(
    r"\b(?:e-?mail|letter|message|memo|note|invitation|post|dialogue|translate|(?:reply|respond) to)\b"
)
