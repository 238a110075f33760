"""The English in which a model talks about its answer."""

from agents.request.reply_form import CHANGES, pattern

_REVISED = (
    r"(?:revised|rewritten|rewrote|reworked|improved|corrected|edited|updated|polished|refined|fixed|amended"
    r"|tightened|cleaned[- ]up|proofread|shortened|simplified)"
)
_TEXT = r"(?:text|version|draft|answer|response|revision|rewrite|sentence|paragraph|essay|document|code)"
_I_HAVE = r"I(?:['’]ve| have)?(?: also)?"
_HERE_IS = r"(?:here(?:['’]s| is)|below is|the following is) (?:an?|the|your|my|one)\b"

WORD_OF_TALK = pattern(
    rf"{_REVISED}|{_TEXT}|{CHANGES}|revise|fix|improve|original|unchanged|feedback|requested|issues|faults"
    r"|removed|replaced|kept|headings|tokens|used|needed|please|provide|sorry"
    r"|clarity|concise|shorter|tone|filler|grammar|typos?|wording|word|count|explanation|output|note|below"
    r"|i|i['’](?:ve|ll|d)|me|my|let|hope|happy|shall|sure|okay|here|anything|else|further"
)

# Before the text

ASSENT = pattern(
    r"(?:(?:sure(?: thing)?|certainly|of course|absolutely|okay|ok|alright|got it|no problem|understood"
    r"|here you (?:go|are)|here it is|(?:that['’]s a |what a )?(?:great|good|excellent) question"
    r"|you(?:['’]re| are) (?:absolutely )?right|(?:I apologi[sz]e|my apologies|sorry) for the \w+"
    r"|thanks?(?: you)? for (?:the|your) feedback"
    r"|(?:I['’]d be |I would be |I['’]m )?(?:happy|glad) to help(?: with that)?"
    r"|I can help(?: you)? with that)"
    r"(?:[!.:]+\s+|, (?=here|below|I\b)))+"
)
ANNOUNCEMENT = pattern(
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

OFFER = pattern(
    r"[*_(]*(?:(?:I )?hope (?:you (?:like|find) (?:it|this)"
    r"|(?:this|that|it) (?:\w+ )?(?:helps|is helpful|clarifies|meets))"
    r"|(?:please |just )?let me know"
    r"|(?:please )?feel free to (?:ask|reach|let|adjust|modify|customi[sz]e|tweak|edit)"
    r"|(?:would you like|do you want|want) (?:me to|any|more|a \w+ version)"
    r"|(?:is there|do you need) anything else|shall I"
    r"|if you(?:['’]d| would)? (?:like|want|need|have)\b[^\n]{0,120}"
    r"\b(?:let me know|I can|feel free|just ask))"
)
ABOUT_EDITING = pattern(
    rf"\b(?:{CHANGES}|{_TEXT}|tone|adjust|tweak|revise|modify|customi[sz]e|shorter|longer|formal|casual)\b"
)
CHANGE_NOTE = pattern(
    rf"[#*_( ]*(?:(?:(?:summary|list|explanation) of (?:the )?|key |main |the )?{CHANGES}"
    r"(?:(?: I)? made\**:?|\**:)\**[ \t]*$"
    rf"|what (?:I |was )?changed\b|(?:here (?:are|is)|I made) [\w ]{{0,30}}\b{CHANGES}\b[\w ]{{0,30}}:"
    rf"|(?:note\**:\** )?{_I_HAVE} (?:{_REVISED}|removed|replaced|changed|kept|made)\b[^\n]{{0,120}}"
    rf"\b(?:{_TEXT}|{CHANGES}|grammar|spelling|wording|tone|clarity|filler|typos?|original)\b"
    rf"|(?:in )?(?:this|the) (?:{_REVISED} {_TEXT}|revision)\b)"
)

# In place of the text

_PART = r"(?:rest|remainder|remaining|other|previous|existing|following|everything else|all else)"
_AS_IT_WAS = (
    r"(?:unchanged|the same|as before|as above|as is|omitted|continues?|truncated|goes here|no changes)"
)
_OF_THE_TEXT = rf"(?:{_TEXT}|sections?|content|file|article|chapters?|functions?|methods?)s?"
ELISION = pattern(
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
