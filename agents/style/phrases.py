"""The phrases that have a plainer form.

A row reads "phrase > replacement". With nothing after the ">", the phrase is cut.
A row with "?>" is reported but never applied, since the replacement may say something else.
"make/made use of > use/used" is two rows, one for each form of the verb.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from agents.style import conditions as when
from agents.style.context import PhraseContext

Condition = Callable[[PhraseContext], bool]


class Phrase(NamedTuple):
    replacement: str
    rule: str
    fits: Condition
    is_sure: bool


def _doubled(words: str) -> str:
    return "; ".join(f"{word.lower()} {word.lower()} > {word}" for word in words.split())


_WORDY: dict[Condition, str] = {
    when.anywhere: """
        utilize/utilizes/utilized/utilizing > use/uses/used/using;
        at this point in time > at this point; at that point in time > at that point;
        at this moment in time > at this moment;
        in this day and age > today; until such time as > until;
        in close proximity to > close to; with the exception of > except for; in regards to > regarding;
        for all intents and purposes > in effect; in actual fact > in fact; each and every > every;
        in my personal opinion > in my opinion; in my own personal opinion > in my opinion;
        the reason is because > the reason is that; the question as to whether > the question whether;
        the end result > the result; an added bonus > a bonus; an unexpected surprise > a surprise;
        the exact same > the same; consensus of opinion > consensus;
        a long period of time > a long time; a short period of time > a short time;
        revert/reverts/reverted/reverting back to > revert/reverts/reverted/reverting to;
        combine/combines/combined together > combine/combines/combined;
        merge/merges/merged together > merge/merges/merged;
        collaborate/collaborates/collaborated together > collaborate/collaborates/collaborated;
        come/comes/came/coming to the conclusion that > conclude/concludes/concluded/concluding that;
        am/is/are of the opinion that > think/thinks/think that;
        conduct/conducts/conducted an investigation into > investigate/investigates/investigated;
        provide/provides/provided assistance to > help/helps/helped""",
    when.as_one_verb: "make/makes/made/making use of > use/uses/used/using",
    when.before_no_noun: "at the present time > at present",
    when.before_a_determiner: "during the course of > during",
    when.among_english: "utilise/utilises/utilised/utilising > use/uses/used/using",
    when.states_a_purpose: "in order to > to; in order not to > so as not to",
    when.states_an_aim: "in order that > so that",
    when.gives_a_reason: "due to the fact that > because; owing to the fact that > because",
    when.leads_one_clause: """
        because of the fact that > because; on account of the fact that > because;
        in light of the fact that > because; in view of the fact that > because;
        for the simple reason that > because; despite the fact that > although;
        in spite of the fact that > although; regardless of the fact that > although;
        notwithstanding the fact that > although""",
    when.before_a_subject: "in the event that > if; during the time that > while",
    when.before_a_noun: """
        a large number of ?> many; a great number of ?> many; a small number of ?> a few;
        a sufficient number of > enough; a sufficient amount of > enough""",
    when.says_what_it_is_for: "for the purpose of > for",
    when.before_a_number: "in excess of > more than",
    when.before_an_object: """
        take/takes/took/taking into consideration > consider/considers/considered/considering;
        give/gives/gave/giving consideration to > consider/considers/considered/considering""",
    when.as_a_preposition: "prior to > before; subsequent to > after",
    when.has_one_verb: "has the ability to > can; has the capability to > can",
    when.ends_the_thought: """
        on a daily basis > daily; on a weekly basis > weekly; on a monthly basis > monthly;
        on a yearly basis > yearly; on an annual basis > annually; on a regular basis > regularly""",
    when.before_a_comma: "first and foremost > first; last but not least > finally",
}

_FILLER: dict[Condition, str] = {
    when.anywhere: "really really > really; basically just > basically; literally just > just",
    when.as_an_opener: """
        it is important to note that >; it's important to note that >; it should be noted that >;
        it is worth noting that >; it's worth noting that >; it is worth mentioning that >;
        it's worth mentioning that >; it should be mentioned that >; it must be noted that >;
        it is interesting to note that >; it goes without saying that >; it should be pointed out that >;
        the fact of the matter is that >; i would like to point out that >; i just wanted to say that >;
        what i am trying to say is that >; what i'm trying to say is that >""",
    when.as_an_opening_aside: """
        basically >; honestly >; so basically >; needless to say >; to be honest >; to be perfectly honest >;
        as a matter of fact >; when all is said and done >; as we all know >; as everyone knows >;
        like >; um >; uh >; you know >; so yeah >; okay so >; ok so >""",
}

_SLANG: dict[Condition, str] = {
    when.in_lower_case: """
        gonna > going to; kinda > kind of; sorta > sort of; outta > out of; lotsa > lots of;
        lemme > let me; dunno > don't know; anyways > anyway; irregardless > regardless;
        pls > please; plz > please; thx > thanks; tho > though; btw > by the way;
        idk > I don't know; asap > as soon as possible; thank u > thank you; can u > can you;
        could u > could you; see u > see you; u are > you are; u guys > you;
        super easy/hard/important/useful/helpful/busy > very easy/hard/important/useful/helpful/busy;
        super simple/fast/tired/sorry/excited/cheap > very simple/fast/tired/sorry/excited/cheap""",
    when.before_a_verb: """
        i/you/we/they wanna > I/you/we/they want to;
        don't/didn't/really/just wanna > don't/didn't/really/just want to;
        i/you/we/they gotta > I/you/we/they have to;
        i've/you've/we've gotta > I've/you've/we've got to""",
    when.before_an_object: "thru > through",
    when.before_a_subject: "cuz > because; coz > because; bcuz > because",
    when.as_an_opening_aside: "tbh >; omg >; lol >; ngl >",
    when.as_a_closing_aside: "lol >; lmao >; tbh >",
}

_DOUBLED: dict[Condition, str] = {
    when.anywhere: _doubled("the and but our their your its his these those than been into were"),
    when.before_a_word: _doubled("a an or my we they he she I would should could has"),
    when.as_a_lone_verb: _doubled("was are be have will") + "; is is ?> is",  # or "it is"
    when.after_its_subject: _doubled("is"),
    when.as_a_lone_preposition: _doubled("of in on at for from with by"),
    when.as_a_lone_to: _doubled("to"),
    when.as_a_first_word: _doubled("you this when") + "; it it ?> it; if if ?> if",  # or "it is", "if it"
}

_SPELLING: dict[Condition, str] = {
    when.in_lower_case: "i'm > I'm; i've > I've; i'll > I'll; i'd > I'd",
    when.not_before_course: "could/should/would of > could/should/would have",
}

_TABLES = {
    "wordy": _WORDY,
    "filler-word": _FILLER,
    "slang": _SLANG,
    "doubled-word": _DOUBLED,
    "spelling": _SPELLING,
}


@cache
def phrase_book() -> dict[str, list[Phrase]]:
    """By their words. The first words of a longer phrase are there too, so a look-up knows when to go on."""
    book: dict[str, list[Phrase]] = {}
    for rule, table in _TABLES.items():
        for fits, rows in table.items():
            for row in rows.split(";"):
                for words, replacement in _forms(row):
                    book.setdefault(words, []).append(Phrase(replacement, rule, fits, "?>" not in row))
                    while words := words.rpartition(" ")[0]:
                        book.setdefault(words, [])
    return book


def _forms(row: str) -> Iterator[tuple[str, str]]:
    phrase, _, replacement = row.replace("?>", ">").partition(">")
    if "/" not in phrase:
        yield phrase.strip(), replacement.strip()
        return
    for form in range(phrase.count("/") + 1):
        yield _form(phrase, form), _form(replacement, form)


def _form(phrase: str, form: int) -> str:
    return " ".join(word.split("/")[form] if "/" in word else word for word in phrase.split())
