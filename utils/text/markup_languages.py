"""What is not prose in each markup language, as patterns. `utils/text/markup.py` runs them.

A group named for a kind of block, such as `(?P<code>...)`, is one. What no such group takes is read as prose.
A block that is never closed runs to the end of the text. Where the body of a directive or an environment
may be anything, only those known to hold prose are opened.
"""

from typing import NamedTuple


class Syntax(NamedTuple):
    name: str
    signs: str  # what gives the language away. Each begins with a line end or a punctuation mark
    blocks: tuple[str, ...]
    inline: str = ""  # what stays as it is within a paragraph, besides Markdown's code, maths and links


def _any_of(names: str) -> str:
    return f"(?:{'|'.join(names.split())})"


_ANYTHING = r"(?s:.*?)"
_UP_TO_A_BLANK_LINE = r".*(?:\n[ \t]*\S.*)*"
_BRACES = r"\{(?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*\}"
_BULLET = r"(?:[-*+•]|#\.|\(?\w{1,3}[.)])[ \t]"
_ONE_STRESSED_WORD = r"(?<![\w*])\*{1,2}[\w.-]+\*{1,2}\w*"  # the name of a parameter, more often than not
_TEX_QUOTATION = r"``(?:[^`'\"]|'(?!')|`(?!`))*(?:''|\")|`(?:[^`']|'(?=\w))*'"
FENCED_CODE = rf"^[ \t>]*(?P<fence>```+)[^`\n]*${_ANYTHING}(?:^[ \t>]*(?P=fence)|\Z)"

_CODE_TAG = r"[\w-]{0,20}(?:highlight|code|raw|verbatim|comment|quote|math|katex|mermaid|table|capture)[\w-]*"
_TEMPLATE_BLOCKS = (
    FENCED_CODE,
    rf"^[ \t]*(?P<fence>~~~+){_ANYTHING}(?:^[ \t]*(?P=fence)|\Z)|`[^`\n]+`",
    rf"^[ \t]*(?P<code>\{{%-?\s*(?P<tag>{_CODE_TAG})\b(?s:(?!\{{%-?\s*(?:end)?(?P=tag)\b).)*"
    r"\{%-?\s*end(?P=tag)\s*-?%\})",
    rf"^[ \t]*(?P<code>\{{\{{[<%]\s*(?P<tag>{_CODE_TAG})\b(?s:(?!\{{\{{[<%]\s*/?\s*(?P=tag)\b).)*"
    r"\{\{[<%]\s*/\s*(?P=tag)\s*[>%]\}\})",
    r"^[ \t]*(?P<code>\{\{<\s*(?P<tag>[\w-]+)\b(?s:(?!\{\{<).)*\{\{<\s*/\s*(?P=tag)\s*>\}\})",
    r"^[ \t]*(?P<markup>\{%[^{}]*%\}|\{\{[<%][^{}]*\}\}|\{:[^{}]*\}|(?::::|!!! |\?\?\? ).*)[ \t]*$",
    rf"^(?P<code>(?:import .* from ['\"]|export (?:const|default|function) ){_UP_TO_A_BLANK_LINE})",
)
MARKDOWN = Syntax("Markdown", rf"\n#{{1,6}} \S|\]\(|\{{\{{[<%]|\n{FENCED_CODE}", _TEMPLATE_BLOCKS)

_DEEPER_LINES = r"(?:\n(?:[ \t]*\n)*(?:(?P=indent)[ \t]|\t).*)*"
_RST_RULE = r"(?P<mark>[-=~^\"'`*+#_.:])(?P=mark){2,}[ \t]*$"
_RST_NOTES = _any_of("note warning tip hint important caution attention danger error seealso")
_RST_WITH_PROSE = _any_of(
    r"""admonition topic sidebar only container tab glossary figure (?:py|c|cpp|js):\w+
    \w*function \w*method class exception attribute property data module decorator option
    cmdoption envvar describe"""
)
RESTRUCTURED_TEXT = Syntax(
    "reStructuredText",
    r"\n *\.\. (?:[\w:-]+::|[_|\[]|\w)|:[a-z]+:`|`__?(?!\w)|::[ \t]*\n[ \t]*\n +\S"
    r"|\n *\n[A-Z].*\n[~^]{5,} *\n *\n|\n\+[-=]{3,}\+|\n=+ +==+[ =]*\n",
    (
        rf"^(?P<markup>{_RST_RULE}\n)?[ \t]*(?P<heading>\S.*)\n(?P<markup>{_RST_RULE})",
        rf"^[ \t]*(?P<markup>\.\. (?:{_RST_NOTES}::|(?:version\w+|deprecated):: *\S+))",
        rf"^[ \t]*(?P<markup>\.\. {_RST_WITH_PROSE}::{_UP_TO_A_BLANK_LINE})",
        rf"^(?P<indent>[ \t]*)(?:{_BULLET})?(?P<code>\.\. [\w:-]+ ?::.*{_DEEPER_LINES})",
        rf"^(?P<indent>[ \t]*)(?P<markup>(?:\.\.|__)(?!\S).*{_DEEPER_LINES})",
        rf"^[ \t]*(?P<code>>>> {_UP_TO_A_BLANK_LINE})",
        rf"^[ \t]*(?P<table>\+[-=]+\+{_UP_TO_A_BLANK_LINE})",
        rf"^[ \t]*(?P<table>=+ +=[ =]*\n{_ANYTHING}(?:^[ \t]*=+ +=[ =]*$(?!\n[ \t]*\S)|\Z))",
        rf"^[ \t]*(?P<quote>\| {_UP_TO_A_BLANK_LINE})",
        rf"^(?P<indent>[ \t]*)(?=\S).*::[ \t]*(?P<code>(?=\n[ \t]*\n){_DEEPER_LINES})",
        r"::[ \t]*\n(?:[ \t]*\n)+(?P<code>(?P<indent>[ \t]+)\S.*(?:\n(?:[ \t]*\n)*(?P=indent).*)*)",
        r"^[ \t]*(?P<markup>:(?:param|arg|returns?|raises?)\b[^:\n]*:|:\w[^:`\n]*:(?!\S).*)",
        rf"^(?P<indent>[ \t]*)(?!{_BULLET})(?P<markup>\S.*)(?=\n(?P=indent)[ \t]+\S)",  # a term and its entry
        rf"^(?P<indent>[ \t]*)(?!{_BULLET})\S.*(?P<quote>(?=\n[ \t]*\n){_DEEPER_LINES})",
        rf"^[ \t]*(?P<markup>{_RST_RULE})",
    ),
    rf"(?::[\w:+-]{{1,40}}:)?(?:``.+?``|`[^`]+`)(?:_+|\\ ?\w*)?|\|\w[^|]*\|_*|\[[#*\w-]+\]_"
    rf"|(?<![\w.-])[\w.-]+_(?!\w)|{_ONE_STRESSED_WORD}",
)

# Only its length tells the line under a title from the line that opens a listing.
_AS_LONG_AS_ITS_UNDERLINE = "|".join(rf".{{{n - 1},{n + 1}}} ?\n[-=~^+]{{{n}}} *$" for n in range(3, 80))
_ADOC_VERBATIM = _any_of("source listing literal verse quote stem latexmath asciimath pass comment")
ASCIIDOC = Syntax(
    "AsciiDoc",
    rf"\n={{1,5}} \w|\n\[(?:{_ADOC_VERBATIM}|NOTE|TIP|WARNING)[,\]]|\n(?:include|ifn?def|image)::|\n\|==="
    r"|\n\+ *\n|::[ \t]*\n\t?\S|\n *\n(?:-{4,}|\.{4}) *\n(?=[^\n]*\S)|\n:(?:toc|doctype|icons):|:[\w./#-]+\[",
    (
        rf"^(?=[^\s.\[+].*(?<![:.])(?<![:.] )\n[-=~^+]{{3}})(?={_AS_LONG_AS_ITS_UNDERLINE})"
        r"(?P<heading>.*\w.*)\n(?P<markup>.*)",
        r"^(?P<markup>={1,6} )(?P<heading>.*)",
        rf"^(?P<code>(?P<fence>-{{4,}}|\.{{4,}}|\+{{4,}}) *${_ANYTHING}(?:^(?P=fence) *$|\Z))",
        rf"^(?P<quote>(?P<fence>_{{4,}}) *${_ANYTHING}(?:^(?P=fence) *$|\Z))",
        rf"^(?P<markup>(?P<fence>/{{4,}}) *${_ANYTHING}(?:^(?P=fence) *$|\Z))",
        rf"^(?P<table>(?P<fence>[|,:!]===)=* *${_ANYTHING}(?:^(?P=fence)=* *$|\Z))",
        rf"^(?P<code>\[{_ADOC_VERBATIM}\b.*\n(?:\.\w.*\n)?"
        rf"(?:-- *${_ANYTHING}(?:^-- *$|\Z)|(?![-._+/]{{4}}|\.\w|\[){_UP_TO_A_BLANK_LINE}))",
        rf"^(?P<markup>\+|--)?[ \t]*\n(?P<code>[ \t]+(?![-*.]+ |\d+\. )\S{_UP_TO_A_BLANK_LINE})",
        FENCED_CODE,
        r"^(?P<markup>(?:\[.*\]|:!?[\w-]+!?:(?: .*)?|//.*|\.[^\s.].*|\w+::\S*\[.*\]|\+|--|[=*'<~^]{3,}) *$)",
        r"^[ \t]*(?P<markup>\S.{0,200}?(?:::|;;)(?!\S)(?:\s*\n(?=[ \t]+\S))?)",  # a term and its entry
        r"^[ \t]*(?P<markup>\*{2,5}|\.{1,5}|<\d+>|(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION):) ",
    ),
    r"(?<![\w:])[a-z]+:[^\s\[]{0,300}\[[^\[\]]*\]|<<[^<>]*>>|\{[\w-]+\}|\[[.#][^\[\]]*\]"
    rf"|(?<![\w+])\+{{1,3}}(?=\S)[^+]+\+{{1,3}}|`[^`]+`(?!`)|{_TEX_QUOTATION}|{_ONE_STRESSED_WORD}",
)

ORG = Syntax(
    "Org",
    r"\n[ \t]*#\+\w|\n[ \t]*:(?:PROPERTIES|END):|\n\*{2,6} \w|\[\[[^\[\]\n]+\]\["
    r"|\n *\n *: \S| [=~]\w[^=~\n]{0,60}\w[=~][\s.,]",
    (
        rf"^[ \t]*(?P<quote>(?i:#\+begin_(?P<name>quote|verse){_ANYTHING}(?:^[ \t]*#\+end_(?P=name)|\Z)))",
        rf"^[ \t]*(?P<code>(?i:#\+begin(?P<name>_\w+|\b){_ANYTHING}(?:^[ \t]*#\+end(?P=name).*|\Z)))",
        r"^(?P<markup>\*+ )(?P<heading>.*)",
        r"^[ \t]*(?P<markup>:[A-Z_]+: *$(?:\n(?![ \t]*:[A-Z_]+: *$|\*).*)*(?:\n[ \t]*:END:)?)",
        r"^[ \t]*(?P<code>:(?!\S).*(?:\n[ \t]*:(?!\S).*)*)",
        r"^[ \t]*(?P<table>\|.*(?:\n[ \t]*\|.*)*)",
        r"^[ \t]*(?P<markup>(?:#\+|#(?!\S)|(?:SCHEDULED|DEADLINE|CLOSED|CLOCK):).*|[-+] .*? ::(?!\S))",
    ),
    r"(?<![\w=~])(?P<mark>[=~])(?=\S).{1,300}?(?<=\S)(?P=mark)(?!\w)|\[\[[^\[\]]*\](?:\[[^\[\]]*\])?\]"
    r"|\b(?:src|call)_[\w-]+(?:\[[^\[\]]*\])?[{(][^{}]*[})]|\{\{\{[^{}]*\}\}\}|<<[^<>]*>>|@@[^@]*@@"
    rf"|\[(?:fn|cite)[:/][^\[\]]*\]|\\[a-zA-Z]+(?:{_BRACES})*|`[^\s`']+'",
)

_TEX_WITH_PROSE = _any_of(
    """document abstract itemize enumerate description center flushleft minipage multicols figure table frame
    block theorem lemma corollary proposition definition remark proof acknowledge?ments letter appendices"""
)
_TEX_STYLES = _any_of("emph textbf textit textsl underline footnote caption")
_TEX_ARGUMENTS = rf"\*?(?:\[[^\[\]]*\]|{_BRACES})*"
_TEX_SECTION = r"\\(?:part|chapter|(?:sub)*section|(?:sub)?paragraph)"
LATEX = Syntax(
    "LaTeX",
    rf"(?:{_TEX_SECTION}|\\(?:documentclass|usepackage|cite[pt]?|ref|label|emph|texttt|verb|lstinline|url|item))\b"
    r"|\\begin\{(?:document|abstract|verbatim|lstlisting|minted|quote|tabular)",
    (
        r"\\verb\*?(?P<mark>\W).*?(?P=mark)|\\[%\\]|%.*",
        rf"(?P<markup>\\documentclass{_ANYTHING}(?:\\begin\{{document\}}|\Z))",
        r"(?P<markup>\\end\{document\}(?s:.*))",
        rf"^(?P<code><<.*>>={_ANYTHING}(?:^@|\Z))",  # R code, in Sweave
        rf"(?P<markup>\\(?:begin|end)\{{{_TEX_WITH_PROSE}\*?\}}{_TEX_ARGUMENTS}|\\item\b(?:\[[^\[\]]*\])?)",
        rf"(?P<quote>\\begin\{{(?P<name>quote|quotation|verse)\}}{_ANYTHING}(?:\\end\{{(?P=name)\}}|\Z))",
        rf"^[ \t]*(?P<code>\\begin\{{(?P<name>[^{{}}]*)\}}{_ANYTHING}(?:\\end\{{(?P=name)\}}|\Z))",
        rf"(?P<markup>{_TEX_SECTION}\*?(?:\[[^\[\]]*\])?)(?P<heading>{_BRACES})",
        rf"^[ \t]*(?P<markup>(?:\\(?!{_TEX_STYLES}\b|begin|end|item|verb)"
        rf"[a-zA-Z@]+\b{_TEX_ARGUMENTS}[ \t]*)+)(?=\n[ \t]*\n|\s*\Z)",
    ),
    r"%[^\r\n]*|\\(?:verb|lstinline)\*?(?P<mark>[^\w\s{\[]).*?(?P=mark)|\|[^|\s]+\|"
    r"|\\begin\{(?P<environment>[^{}]*)\}.*?(?:\\end\{(?P=environment)\}|\Z)"
    r"|(?<!\w)\w*(?:\{?\\[-'`^\"~=.]\{?\w\}?\w*)+"  # a word with an accent
    rf"|\\{_TEX_STYLES}\{{|(?=\{{\\(?:tt|sf|sc)){_BRACES}|\\[a-zA-Z@]+{_TEX_ARGUMENTS}|\\[^(\[]|{_TEX_QUOTATION}",
)

_ATTRIBUTES = r"(?![\w-])(?:\"[^\"<]*\"|[^<>\"])*>"
_HTML_LAYOUT = _any_of(
    """html body main article section header footer aside div p ul ol li dl dd br hr figure figcaption details
    summary form fieldset center tr tbody table blockquote"""
)


def _element(names: str, attributes: str = "") -> str:
    """With its content, which may hold others of its name, as a table may hold tables."""
    other = r"(?:[^<]|<(?!/?(?P=name)\b))"
    inner = rf"<(?P=name)\b{other}*</(?P=name)>"
    return rf"(?i:<(?P<name>{_any_of(names)})(?![\w-]){attributes}(?:{other}|{inner})*(?:</(?P=name)>)?)"


_SET_AS_CODE = r"(?=[^<>]*(?:class=[^<>=]*(?:code|highlight|listing|literal|quote|verse|math)|translate=.no))"
HTML = Syntax(
    "HTML",
    r"<(?i:!doctype html|html|body|p>|/[ou]l>|/h[1-6]>)",
    (
        rf"(?P<markup><!--{_ANYTHING}(?:-->|\Z)|<\?{_ANYTHING}(?:>|\Z)|<![^<>]*>)",
        rf"(?P<markup>(?i:<(?P<name>head|script|style|svg|template)(?![\w-]){_ANYTHING}(?:</(?P=name)>|\Z)))",
        rf"(?P<markup>{_element('title nav select button label address')}|(?i:<dt\b(?:[^<]|<(?!/?d[tdl]))*))",
        rf"(?P<code>{_element('pre textarea xmp')})",
        rf"(?P<code>{_element('div p', _SET_AS_CODE)})",
        rf"(?P<table>{_element('table td th')})",
        rf"(?P<quote>{_element('blockquote')})",
        rf"(?i:(?P<markup><h[1-6]{_ATTRIBUTES})(?P<heading>(?:[^<]|<(?!/?h[1-6]))*))",
        rf"(?P<markup>(?i:</?{_HTML_LAYOUT}{_ATTRIBUTES}|</(?:h[1-6]|dt)>))",
        *_TEMPLATE_BLOCKS,
    ),
    r"&(?:ldquo|quot|#8220|#34);(?:(?!&(?:[lr]dquo|quot|#822[01]|#34);).)*&#?\w+;|(?<!\w)\w*(?:&#?\w+;\w*)+"
    rf"|{_element('span math', '(?=[^<>]*=)')}|<(?P<stress>i|b|em|strong)>[^\s<]*</(?P=stress)>\w*",
)

SYNTAXES = (MARKDOWN, RESTRUCTURED_TEXT, ASCIIDOC, ORG, LATEX, HTML)
