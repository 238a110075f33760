"""Wording that is correct but tired, evasive or hostile. Only its writer can mend it."""

from __future__ import annotations

from collections.abc import Iterator

from agents.style.issue import Issue
from agents.style.tokens import Token
from utils.text.phrases import Phrases

_CLICHES = Phrases(
    """at the end of the day, think/thinking outside the box, tip of the iceberg, low-hanging fruit,
    only time will tell, since the dawn/beginning of time, in today's fast-paced/modern world,
    a double-edged sword, two sides of the same coin, every coin has two sides, easier said than done,
    avoid/avoided it like the plague, a level playing field, move/moves the needle, the elephant in the room,
    in the nick of time, a blessing in disguise, every cloud has a silver lining, the sky is the limit,
    leave/left no stone unturned, a rich tapestry, stands as a testament, in the blink of an eye,
    actions speak louder than words, better safe than sorry, few and far between, food for thought,
    the calm before the storm, light at the end of the tunnel, take/takes it to the next level"""
)
_CHATBOT = Phrases(
    """great/excellent/good/fantastic question, what a great/fantastic question,
    that's a/an great/excellent/good question, let's dive/delve in/into, let's break it/this down,
    as an ai, as a language model, i hope this/that helps, hope this/that helps,
    i'd/i'm be/more happy/glad to help, i'm happy/glad to help, sure thing,
    let me know if you have any other/more/further questions, is there anything else i can,
    feel free to ask"""
)
_SNEERS = Phrases(
    """how you still have a job, nobody likes/wants/asked you, no one likes/wants/asked you,
    so/are/you're useless/worthless/hopeless/pathetic, even a child/monkey/toddler could/can/knows,
    any idiot/fool could/can/knows, do you even know/understand/read, use your brain,
    what is wrong with you, what's wrong with you, you should be ashamed, waste of space/oxygen,
    are you really that, you have no clue, thanks for nothing, if you had bothered, i hate you,
    everyone/everybody hates you, too lazy/dumb/stupid to"""
)
_THREATS = Phrases(
    """i/we will hurt/kill/punch/stab/shoot/destroy/ruin you,
    i'll/we'll hurt/kill/punch/stab/shoot/destroy/ruin you,
    am/i'm going to hurt/kill/punch/stab/shoot/destroy/ruin you, beat you up,
    i'll/will make you pay/suffer/regret,
    you'll be sorry, you will be sorry, watch your back, i know where you live, kill yourself"""
)
_READER = frozenset("you you're your you'll yourself being".split())
_REASONS = {
    "cliche": (_CLICHES, '"{}" is a cliché. Say it in your own words.'),
    "chatbot-phrase": (_CHATBOT, '"{}" is chatbot small talk. Cut it.'),
    "sneer": (_SNEERS, '"{}" sneers at the reader. Say what you need, civilly.'),
    "threat": (_THREATS, '"{}" is a threat. Cut it.'),
}
_MOST_PASSIVE_SHARE, _FEWEST_PASSIVES = 0.5, 4


def tired_or_hostile(text: str, tokens: list[Token]) -> Iterator[Issue]:
    words = [token.word for token in tokens]
    for rule, (phrases, reason) in _REASONS.items():
        if phrases.occur_in(words):
            for first, last in phrases.places(words):
                if _is_meant(rule, words, first):
                    start, end = tokens[first].start, tokens[last - 1].end
                    yield Issue(start, end, rule, reason.format(" ".join(text[start:end].split())))


def _is_meant(rule: str, words: list[str], first: int) -> bool:
    """Not "the map is useless", nor "she asked a good question"."""
    if rule == "sneer" and words[first] in ("so", "are", "too"):
        return not _READER.isdisjoint(words[max(0, first - 2) : first])
    return rule != "chatbot-phrase" or words[first - 1] in ("", ",", "please", "and")


def heavy_passive(sentences: list[list[Token]]) -> Iterator[Issue]:
    """One passive is often the best choice. Most of a text in it is hard going."""
    found = [passive for tokens in sentences if (passive := _passive(tokens))]
    if len(found) >= _FEWEST_PASSIVES and len(found) > _MOST_PASSIVE_SHARE * len(sentences):
        reason = f"{len(found)} of {len(sentences)} sentences are passive, as this is. Say who does what."
        yield from (Issue(start, end, "passive-voice", reason) for start, end in found)


def _passive(tokens: list[Token]) -> tuple[int, int] | None:
    for place, token in enumerate(tokens):
        if "BE" in token.features:
            verb = tokens[place + 1 + (tokens[place + 1].tag == "RB")]
            if verb.tag == "VBN" and "CLEAR" in verb.features:
                return token.start, verb.end
    return None
